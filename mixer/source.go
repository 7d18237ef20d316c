package mixer

import (
	"math"
	"slices"
)

// A Source is what a voice plays: the result of [Repeat], or a [Queue].
type Source interface {
	format() (rate, channels int)
	// extent returns how many frames there are, and whether no more will come.
	extent() (frames int64, final bool)
	// run returns interleaved frames from this one on, at least one, valid until the next run.
	run(frame int64) []int16
	// release says that the voice has reached this frame.
	release(frame int64)
}

// A Clip is a sound that can be read anywhere, at once. Its methods are called while
// rendering, so they must not allocate or block.
type Clip interface {
	// Rate returns the frames a second.
	Rate() int
	// Channels returns 1 or 2.
	Channels() int
	// Len returns the number of frames, at least 1.
	Len() int
	// At returns interleaved frames from this one on: at least one, and none past Len.
	// They need only stay valid until the next call.
	At(frame int) []int16
}

// Forever is the number of plays of an endless loop.
const Forever = 0

const (
	// endFade is how many frames at the very end are faded out, since many sounds are cut off.
	endFade = 64
	// Shorter clips are laid out several times over, so that a run is never tiny.
	shortClip = 1024
)

// Repeat returns a source that plays clip a number of times, or [Forever], with no seam.
// Its last 64 frames are faded out.
func Repeat(clip Clip, plays int) Source {
	r := &repeat{clip: clip, length: int64(clip.Len()), channels: clip.Channels(), total: math.MaxInt64}
	if plays > 0 && int64(plays) < r.total/r.length {
		r.total = int64(plays) * r.length
	}
	if plays != 1 && r.length < shortClip {
		for len(r.unrolled) < clip.Len()*r.channels {
			r.unrolled = append(r.unrolled, clip.At(len(r.unrolled)/r.channels)...)
		}
		r.unrolled = slices.Repeat(r.unrolled, 2*shortClip/clip.Len())
	}
	return r
}

type repeat struct {
	clip          Clip
	channels      int
	length, total int64
	unrolled      []int16
	faded         [2 * endFade]int16
}

func (r *repeat) format() (rate, channels int) { return r.clip.Rate(), r.channels }
func (r *repeat) extent() (int64, bool)        { return r.total, true }
func (r *repeat) release(int64)                {}

func (r *repeat) run(frame int64) []int16 {
	var run []int16
	if at := int(frame % r.length); r.unrolled != nil {
		run = r.unrolled[at*r.channels:]
	} else {
		run = r.clip.At(at)
	}
	left := r.total - frame
	if left > endFade {
		return run[:min(int64(len(run)), min(left-endFade, math.MaxInt32)*int64(r.channels))]
	}
	faded := r.faded[:min(len(run), int(left)*r.channels)]
	for i := range faded {
		faded[i] = int16(int(run[i]) * (int(left) - i/r.channels) / (endFade + 1))
	}
	return faded
}
