package disc

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"sync/atomic"

	"github.com/goail/goail/ail/sound"
)

const (
	cdRate    = sectorFrames * sectorsPerSecond
	frameSize = 4 // 16-bit stereo

	// A track's byte order is judged by this many windows across it.
	orderWindows  = 4
	windowSectors = 16
)

// byteOrder is the order of the two bytes of a sample. Some rips are big-endian and do not say so.
type byteOrder = int32

const (
	unclear byteOrder = iota
	littleEndian
	bigEndian
)

// rawAudio reads audio sectors as little-endian samples.
type rawAudio struct {
	sectors  sectorReader
	order    byteOrder
	declared byteOrder // what the sheet says, which holds while the order is unclear
}

// openRaw opens a track whose sectors start at the offset from, in a file whose audio ends at the offset to.
// known holds the file's byteOrder once a track has shown it, which spares the other tracks the reads that sampling takes.
func (a *Audio) openRaw(from, to, sectorSize int64, known *atomic.Int32) (err error) {
	inFile := max(to-from, 0)
	size := inFile/sectorSize*rawSectorSize + min(inFile%sectorSize, rawSectorSize)
	if a.Track.End >= 0 {
		size = min(size, (a.Track.End-a.Track.Start)*rawSectorSize)
	}
	if size < frameSize {
		return errPastEnd
	}
	r := &rawAudio{sectors: sectorReader{a.file, from, sectorSize, rawSectorSize, io.EOF}, declared: littleEndian}
	if a.Track.fileKind == "MOTOROLA" {
		r.declared = bigEndian
	}
	if known.Load() == unclear {
		known.CompareAndSwap(unclear, sampleOrder(r.sectors, size))
	}
	r.order = known.Load()
	a.BigEndian = cmp.Or(r.order, r.declared) == bigEndian
	a.Source, err = sound.PCM{Rate: cdRate, Channels: 2, Bits: 16}.Open(r, size)
	return err
}

// sampleOrder judges the byte order of a track of the given size by windows across it. It ignores
// read errors, because playing the track reports them.
func sampleOrder(track sectorReader, size int64) byteOrder {
	var windows []byte
	window := make([]byte, windowSectors*rawSectorSize)
	for i := range int64(orderWindows) {
		from := size / rawSectorSize * i / orderWindows * rawSectorSize
		n, _ := track.ReadAt(window[:min(int64(len(window)), size-from)], from)
		windows = append(windows, window[:n/frameSize*frameSize]...)
	}
	return judgeOrder(windows)
}

// ReadAt must be asked for whole frames. If sampling the track met only silence or noise,
// the first music that is read decides the order.
func (r *rawAudio) ReadAt(p []byte, off int64) (int, error) {
	n, err := r.sectors.ReadAt(p, off)
	if r.order == unclear {
		r.order = judgeOrder(p[:n])
	}
	if cmp.Or(r.order, r.declared) == bigEndian {
		for i := 0; i+1 < n; i += 2 {
			p[i], p[i+1] = p[i+1], p[i]
		}
	}
	return n, err
}

// judgeOrder returns the byte order in which far more sectors are the smoother, or
// unclear. Music that is read in the wrong order is loud noise.
func judgeOrder(audio []byte) byteOrder {
	var votes [bigEndian + 1]int
	for sector := range slices.Chunk(audio, rawSectorSize) {
		votes[smootherOrder(sector)]++
	}
	return clearWinner(votes[littleEndian], votes[bigEndian])
}

// clearWinner returns the order that has over twice the other's score, or unclear.
func clearWinner(forLittle, forBig int) byteOrder {
	switch {
	case forBig > 2*forLittle:
		return bigEndian
	case forLittle > 2*forBig:
		return littleEndian
	}
	return unclear
}

// smootherOrder returns the byte order in which the samples change far less from
// one frame to the next, or unclear.
func smootherOrder(audio []byte) byteOrder {
	le, be := binary.LittleEndian, binary.BigEndian
	var little, big int
	var changed uint16
	for i := frameSize; i+1 < len(audio); i += 2 {
		now, before := audio[i:], audio[i-frameSize:]
		changed |= le.Uint16(now) ^ le.Uint16(before)
		little += difference(int16(le.Uint16(now)), int16(le.Uint16(before)))
		big += difference(int16(be.Uint16(now)), int16(be.Uint16(before)))
	}
	if changed&0xff == 0 || changed>>8 == 0 {
		// This is silence, or sound that was widened from 8 bits. With its bytes
		// swapped that is almost silent, so it looks smoother than it should.
		return unclear
	}
	return clearWinner(big, little) // Roughness in one order speaks for the other.
}
