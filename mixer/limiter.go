package mixer

import "github.com/goail/goail/mixer/internal/kernel"

const (
	limiterBlock = 32
	// ceiling leaves room for rounding.
	ceiling = 0.9999
	// holdBlocks is 60 ms, so that the gain stands still between the peaks of the lowest tones.
	holdBlocks = 60 * Rate / 1000 / limiterBlock
	// release is the gain's rise in a block: 50 dB a second, which undoes any overload in time.
	release = 1.0042
	// A peak this close to the ceiling starts the hold again.
	nearCeiling = 0.97
)

// A limiter turns the mix down ahead of its peaks. It works in blocks that count from the
// first frame. While one block comes in, the block two before it goes out, along a line of
// gains whose ends suit both that block and its neighbours.
type limiter struct {
	from, to float32 // the gain at each end of the block going out
	filled   int     // frames of the block coming in
	peak     float32 // of the block coming in, or 1 if that is more
	lastPeak float32 // the same for the block before it
	hold     int     // blocks until the gain may rise
}

func newLimiter() limiter { return limiter{from: 1, to: 1, peak: 1, lastPeak: 1} }

// process writes the start of sum to out. The rest of sum, from Delay on, is new and has this peak.
func (l *limiter) process(out []float32, sum stereo, peak float32) {
	n := len(out) / 2
	if l.from == 1 && l.to == 1 && max(peak, l.peak, l.lastPeak) == 1 {
		kernel.Interleave(out, sum.left()[:n], sum.right())
		l.filled = (l.filled + n) % limiterBlock
		return
	}
	for at := 0; at < n; {
		end := min(n, at+limiterBlock-l.filled)
		l.turnDown(out[2*at:2*end], sum.slice(at, end))
		if in := sum.slice(Delay+at, Delay+end); peak > 1 {
			l.peak = max(l.peak, kernel.Peak(in.left()), kernel.Peak(in.right()))
		}
		if l.filled += end - at; l.filled == limiterBlock {
			l.nextBlock()
		}
		at = end
	}
}

func (l *limiter) turnDown(out []float32, in stereo) {
	from, slope, at := l.from, (l.to-l.from)/limiterBlock, float32(l.filled)
	right := in.right()
	for i, left := range in.left() {
		gain := from + float32(slope*at)
		out[2*i+1], out[2*i] = right[i]*gain, left*gain
		at++
	}
}

func (l *limiter) nextBlock() {
	gain, peak := l.to, max(l.peak, l.lastPeak)
	switch {
	case peak > 1 && peak*gain > nearCeiling:
		gain, l.hold = min(gain, ceiling/peak), holdBlocks
	case l.hold > 0:
		l.hold--
	default:
		gain = min(gain*release, 1)
	}
	l.from, l.to = l.to, gain
	l.filled, l.peak, l.lastPeak = 0, 1, l.peak
}
