package mixer

import (
	"fmt"
	"math"
	"sync/atomic"
)

// Forever is the number of plays of an endless loop.
const Forever = 0

const (
	// endFade is how many frames at the end of a sample are faded out, because many sound files stop abruptly.
	endFade = 64
	// maxKeptSamples is the most 16-bit values (1 MiB) that a repeating sound may have and still stay whole in its Buffer.
	maxKeptSamples = 1 << 19
	// minKeptFrames makes a very short loop stand several times in its Buffer, so that the mixer reads long runs.
	minKeptFrames = 2048
)

// A Buffer is a source of bounded size that a decoder fills while it plays: the decoder writes
// into [Buffer.Space] and then calls [Buffer.Commit], until the Buffer is [Buffer.Complete].
// If it runs dry the voice waits in silence, and no frame is lost.
//
// One goroutine at a time may write. Writing takes no lock, and only [Buffer.Grow] allocates.
type Buffer struct {
	rate, channels int
	ring           atomic.Pointer[[]int16] // Frame n is at n modulo the ring's length in frames. Grow replaces it.
	period         int64                   // The length of a repeating sample that stays whole in ring, or else 0.
	fadesOut       bool

	total   atomic.Int64 // The number of frames that will be played. It is math.MaxInt64 while that is unknown.
	written atomic.Int64 // The number of frames committed. It is stored after their samples, so the voice may read that far.
	played  atomic.Int64 // The frame that the voice has reached. The writer may overwrite those more than FilterReach before it.

	faded [2 * endFade]int16 // Scratch space for the last frames. Only the voice uses it.
}

// NewStreamBuffer returns a Buffer for a sound of 1 or 2 channels that is played once, as it
// is written, until [Buffer.Close]. It can hold ahead frames that have not been played yet.
func NewStreamBuffer(rate, channels, ahead int) (*Buffer, error) {
	return newBuffer(rate, channels, int64(max(ahead, 1))+FilterReach, math.MaxInt64)
}

// NewSampleBuffer returns a Buffer for a sound of length frames that is played a number of
// times, or [Forever], with no seam. The last 64 frames of the last play are faded out.
//
// The writer writes the sound over and over until the Buffer is complete. A short sound is kept
// whole, so its Buffer is complete as soon as it has been written once.
func NewSampleBuffer(rate, channels, ahead int, length int64, plays int) (*Buffer, error) {
	if length < 1 {
		return nil, fmt.Errorf("%w: a sample of %d frames", ErrFormat, length)
	}
	total := int64(math.MaxInt64)
	if plays > 0 && int64(plays) < total/length {
		total = int64(plays) * length
	}
	size, period := min(int64(max(ahead, 1))+FilterReach, total), int64(0)
	if plays != 1 && length <= maxKeptSamples/int64(max(channels, 1)) {
		copies := (minKeptFrames + length - 1) / length
		size, period = copies*length, length
	}
	b, err := newBuffer(rate, channels, size, total)
	if err != nil {
		return nil, err
	}
	b.period, b.fadesOut = period, true
	return b, nil
}

func newBuffer(rate, channels int, size, total int64) (*Buffer, error) {
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	b := &Buffer{rate: rate, channels: channels}
	b.ring.Store(new(make([]int16, int(size)*channels)))
	b.total.Store(total)
	return b, nil
}

// loadRing returns the ring, and its length in frames.
func (b *Buffer) loadRing() (ring []int16, size int64) {
	ring = *b.ring.Load()
	return ring, int64(len(ring) / b.channels)
}

// Grow makes room for ahead frames that have not been played yet, unless there is room already.
// Only the writer may call it.
func (b *Buffer) Grow(ahead int) {
	ring, size := b.loadRing()
	wanted := min(int64(ahead)+FilterReach, b.total.Load())
	if wanted <= size || b.period > 0 {
		return
	}
	larger, channels := make([]int16, int(wanted)*b.channels), int64(b.channels)
	end := b.written.Load() * channels
	for at := max(end-size*channels, 0); at < end; {
		run := ring[at%int64(len(ring)):]
		at += int64(copy(larger[at%int64(len(larger)):], run[:min(int64(len(run)), end-at)]))
	}
	b.ring.Store(&larger)
}

// Space returns the memory for the next interleaved frames. It is empty while the Buffer is full,
// and when it is complete. There may be more space after the next Commit.
func (b *Buffer) Space() []int16 {
	ring, size := b.loadRing()
	written := b.written.Load()
	end := min(b.total.Load(), max(b.played.Load()-FilterReach, 0)+size)
	if b.period > 0 {
		end = min(b.total.Load(), b.period)
	}
	if written >= end {
		return nil
	}
	start := written % size
	frames := min(end-written, size-start)
	return ring[int(start)*b.channels:][:int(frames)*b.channels]
}

// Commit hands the voice this many frames, which have been written to the start of [Buffer.Space].
func (b *Buffer) Commit(frames int) {
	written := b.written.Load() + int64(min(max(frames, 0), len(b.Space())/b.channels))
	if b.period > 0 && written == b.period && !b.Complete() {
		// The whole loop is here. Once it fills the ring, every later frame is in place too.
		ring, _ := b.loadRing()
		for filled := int(b.period) * b.channels; filled < len(ring); filled *= 2 {
			copy(ring[filled:], ring[:filled])
		}
		written = b.total.Load()
	}
	b.written.Store(written)
}

// Close ends the sound after the frames that have been committed.
func (b *Buffer) Close() { b.total.Store(b.written.Load()) }

// Complete reports whether the Buffer needs no more frames.
func (b *Buffer) Complete() bool { return b.written.Load() == b.total.Load() }

// Len returns how many frames wait to be played, up to math.MaxInt32.
func (b *Buffer) Len() int { return int(min(max(b.written.Load()-b.played.Load(), 0), math.MaxInt32)) }

func (b *Buffer) format() (rate, channels int) { return b.rate, b.channels }

func (b *Buffer) extent() (frames int64, final bool) {
	frames = b.written.Load()
	return frames, frames == b.total.Load()
}

func (b *Buffer) loopPeriod() int {
	_, size := b.loadRing()
	// Caching the filtered frames does not pay unless the ring is played at least three times.
	if b.period == 0 || b.total.Load() < 3*size {
		return 0
	}
	return int(size)
}

func (b *Buffer) release(frame int64) { b.played.Store(frame) }

func (b *Buffer) framesAt(frame int64) []int16 {
	// The count is read first, because a ring that Grow has replaced lacks the frames written since.
	written := b.written.Load()
	ring, size := b.loadRing()
	start := frame % size
	run := ring[int(start)*b.channels:]
	frames := min(written-frame, size-start)
	if !b.fadesOut {
		return run[:int(frames)*b.channels]
	}
	left := b.total.Load() - frame
	if left > endFade {
		return run[:int(min(frames, left-endFade))*b.channels]
	}
	faded := b.faded[:int(min(frames, left))*b.channels]
	for i := range faded {
		faded[i] = int16(int(run[i]) * (int(left) - i/b.channels) / (endFade + 1))
	}
	return faded
}
