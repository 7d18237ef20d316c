package disc

import (
	"bytes"
	"io"
	"math/bits"
)

const (
	frameSize    = 4
	windowFrames = 256
)

// isBigEndian tells the byte order of 16-bit stereo audio. Music read in the
// wrong order is loud noise, so the declared order stands unless the other
// reading is clearly the smoother.
func isBigEndian(audio *io.SectionReader, declared bool) bool {
	frames := audio.Size() / frameSize
	window := make([]byte, windowFrames*frameSize)
	// A few windows settle it, unless they all meet silence.
	for _, count := range []int64{16, 128} {
		var little, big int64
		for i := range count {
			middle := frames * (2*i + 1) / (2 * count)
			n, _ := audio.ReadAt(window, max(0, middle-windowFrames/2)*frameSize) // playing it reports a fault
			l, b := roughness(window[:n])
			little, big = little+l, big+b
		}
		switch {
		case 2*big < little:
			return true
		case 2*little < big:
			return false
		case little > 0:
			return declared
		}
	}
	return declared
}

// roughness sums the steps from frame to frame, in each byte order.
func roughness(window []byte) (little, big int64) {
	if len(window) <= frameSize || bytes.Equal(window[frameSize:], window[:len(window)-frameSize]) {
		return 0, 0 // silence, found quickly
	}
	var changed uint16
	for i := frameSize; i+1 < len(window); i += 2 {
		now := uint16(window[i]) | uint16(window[i+1])<<8
		before := uint16(window[i-frameSize]) | uint16(window[i-frameSize+1])<<8
		changed |= now ^ before
		little += step(now, before)
		big += step(bits.ReverseBytes16(now), bits.ReverseBytes16(before))
	}
	// Sound widened from 8 bits leaves one byte still. Swapped, it looks
	// smooth only because it is almost silent, which proves nothing.
	if changed&0xff == 0 || changed>>8 == 0 {
		return 0, 0
	}
	return little, big
}

func step(a, b uint16) int64 {
	d := int64(int16(a)) - int64(int16(b))
	return max(d, -d)
}
