package mixer

import "github.com/goail/goail/mixer/internal/kernel"

const (
	// limiterBlock is the number of frames for which the limiter chooses a gain at a time.
	limiterBlock = 32
	// ceiling is the level that peaks are reduced to. It is just under 1, to leave room for rounding.
	ceiling = 0.9999
	// holdBlocks is 60 ms, so that the gain stands still between the peaks of the lowest tones.
	holdBlocks = 60 * Rate / 1000 / limiterBlock
	// release is the factor by which the gain rises in a block. At 50 dB a second, it recovers
	// from the worst overload within a second.
	release = 1.0042
	// A peak this close to the ceiling starts the hold again.
	nearCeiling = 0.97
)

// A limiter lowers the gain of the mix just before peaks that would pass full scale.
//
// It works in blocks, which are counted from the first frame so that the size of a render does not
// matter. While one block comes in, the block two before it goes out. The gain moves linearly through
// that block, between two values that are low enough for its peaks and for those of its neighbours.
type limiter struct {
	from, to float32 // The gain at each end of the outgoing block.
	filled   int     // How many frames of the incoming block have arrived.
	peak     float32 // The peak of the incoming block, but at least 1.
	lastPeak float32 // The same for the block before it.
	hold     int     // The number of blocks until the gain may rise.
}

func newLimiter() limiter { return limiter{from: 1, to: 1, peak: 1, lastPeak: 1} }

// process writes the first frames of sum to out, interleaved. The frames of sum from Delay on
// are new to the limiter, and peak is their highest magnitude.
func (l *limiter) process(out []float32, sum stereo, peak float32) {
	n := len(out) / 2
	if l.from == 1 && l.to == 1 && max(peak, l.peak, l.lastPeak) == 1 {
		kernel.Interleave(out, sum.left()[:n], sum.right())
		l.filled = (l.filled + n) % limiterBlock
		return
	}
	for at := 0; at < n; {
		end := min(n, at+limiterBlock-l.filled)
		l.applyGain(out[2*at:2*end], sum.slice(at, end))
		if in := sum.slice(Delay+at, Delay+end); peak > 1 {
			l.peak = max(l.peak, kernel.Peak(in.left()), kernel.Peak(in.right()))
		}
		l.filled += end - at
		if l.filled == limiterBlock {
			l.nextBlock()
		}
		at = end
	}
}

func (l *limiter) applyGain(out []float32, in stereo) {
	from, slope, at := l.from, (l.to-l.from)/limiterBlock, float32(l.filled)
	right := in.right()
	for i, left := range in.left() {
		gain := from + float32(slope*at)
		out[2*i+1], out[2*i] = right[i]*gain, left*gain
		at++
	}
}

// nextBlock chooses the gain for the end of the next outgoing block.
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
