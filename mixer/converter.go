package mixer

import (
	"fmt"
	"math"
	"slices"

	"github.com/goail/goail/mixer/internal/kernel"
	"github.com/goail/goail/mixer/internal/resample"
)

// converterBlock is the number of output frames that a Converter computes at a time.
const converterBlock = 1024

// A Converter changes the sample rate of a stream of interleaved 16-bit frames. Output frame i
// is the sound at time i/to, so nothing is delayed, and the stream is taken to have silence before
// and after it. Peaks that overshoot full scale are clipped. Equal rates give an exact copy.
// The output does not depend on how the input is cut into pieces.
//
// The mixer's resampler lets aliases through in the top third of the output's band, which at
// 44.1 kHz is barely audible but at lower rates is not. So a Converter resamples to twice
// the wanted rate, and then halves that with a steep lowpass filter.
type Converter struct {
	from, to int
	plan     resample.Plan

	input    [][]int16 // for each channel, the frames from inputAt on
	inputAt  int64
	received int64 // the input frames so far
	produced int64 // the output frames so far

	reader      resample.Reader
	sum, unused []float32 // the reader's two outputs, of which one is needed
	oversampled []int16
	block       [converterBlock]int16
}

// NewConverter returns a converter between two rates, for one or more channels. Only the ratio
// of the rates matters, so two lengths in frames may stand for them. The rate may fall by a
// factor of 128 at most.
func NewConverter(from, to, channels int) (*Converter, error) {
	const largestRatio = float64(2 * resample.MaxStep / resample.Unity)
	switch {
	case from < 1 || to < 1 || channels < 1:
		return nil, fmt.Errorf("cannot convert %d channels from %d Hz to %d Hz", channels, from, to)
	case float64(from) > largestRatio*float64(to):
		return nil, fmt.Errorf("cannot convert from %d Hz to %d Hz: the rate may fall by a factor of %v at most", from, to, largestRatio)
	}
	c := &Converter{from: from, to: to, input: make([][]int16, channels)}
	step := resample.NewStep(c.ratio() / 2)
	c.plan = resample.NewPlan(step, 2*int64(to) == int64(from))

	size := 2*converterBlock + len(resample.SteepHalver)
	c.sum, c.unused, c.oversampled = make([]float32, size), make([]float32, size), make([]int16, size)
	c.inputAt = c.position(0).Frame - resample.Reach
	c.appendSilence(int(-c.inputAt))
	return c, nil
}

// Frames returns the length of the output for an input of n frames, rounded to the nearest frame.
func (c *Converter) Frames(n int64) int64 { return int64(math.Round(float64(n) / c.ratio())) }

// Convert takes the whole frames of src, appends to dst the output that is ready, and returns
// the extended slice. The output trails by some thousand frames until [Converter.Finish].
func (c *Converter) Convert(dst, src []int16) []int16 {
	channels := len(c.input)
	frames := len(src) / channels
	if c.from == c.to {
		return append(dst, src[:frames*channels]...)
	}
	for channel, input := range c.input {
		input = slices.Grow(input, frames)
		for i := range frames {
			input = append(input, src[i*channels+channel])
		}
		c.input[channel] = input
	}
	c.received += int64(frames)
	for c.missingInput() <= 0 {
		dst = c.appendBlock(dst, converterBlock)
	}

	used := c.position(c.produced).Frame - resample.Reach - c.inputAt
	for channel, input := range c.input {
		c.input[channel] = slices.Delete(input, 0, int(used))
	}
	c.inputAt += used
	return dst
}

// Finish ends the stream. It appends the rest of the output to dst and returns the extended slice.
// The Converter must not be used afterwards.
func (c *Converter) Finish(dst []int16) []int16 {
	for total := c.Frames(c.received); c.produced < total; {
		c.appendSilence(max(c.missingInput(), 0))
		dst = c.appendBlock(dst, int(min(total-c.produced, converterBlock)))
	}
	return dst
}

func (c *Converter) ratio() float64 { return float64(c.from) / float64(c.to) }

// position returns where in the input the halving filter starts to read for an output frame.
func (c *Converter) position(frame int64) resample.Position {
	centre := len(resample.SteepHalver)/2 - 1
	at := float64(2*frame-int64(centre)) * c.ratio() / 2
	whole := math.Floor(at)
	return resample.Position{Frame: int64(whole), Fraction: uint32(min((at-whole)*(1<<32), math.MaxUint32))}
}

// missingInput returns how many more input frames the next block may read.
func (c *Converter) missingInput() int {
	end := c.position(c.produced).After(len(c.sum), c.plan.Step()).Frame + resample.MaxSpan
	return int(end-c.inputAt) - len(c.input[0])
}

func (c *Converter) appendSilence(frames int) {
	for channel, input := range c.input {
		c.input[channel] = append(input, make([]int16, frames)...)
	}
}

// appendBlock computes the next block and appends its first frames to dst.
func (c *Converter) appendBlock(dst []int16, frames int) []int16 {
	channels, start := len(c.input), len(dst)
	dst = append(dst, make([]int16, frames*channels)...)
	for channel, input := range c.input {
		c.oversample(input)
		kernel.Lowpass(c.block[:], c.oversampled, resample.SteepHalver, 2)
		for i, sample := range c.block[:frames] {
			dst[start+i*channels+channel] = sample
		}
	}
	c.produced += int64(frames)
	return dst
}

// oversample fills c.oversampled with one channel of the next block, at twice the output's rate.
func (c *Converter) oversample(input []int16) {
	clear(c.sum)
	pos := c.position(c.produced)
	for sum := c.sum; len(sum) > 0; {
		n := c.plan.SpanFrames(len(sum))
		from, frames := c.reader.Span(&c.plan, pos, n)
		c.reader.Load(input[from-c.inputAt:][:frames])
		c.reader.AddTo(sum[:n], c.unused, -math.MinInt16, 0)
		sum, pos = sum[n:], pos.After(n, c.plan.Step())
	}
	for i, value := range c.sum {
		// The offset makes every value positive, so that truncation rounds to nearest.
		const offset = 1 << 17
		c.oversampled[i] = int16(min(max(int32(value+offset+0.5)-offset, math.MinInt16), math.MaxInt16))
	}
}
