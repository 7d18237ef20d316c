package voc

import "math"

// A converter brings a block to the rate and channel count that the file started
// with, because those of a Source cannot change. Files that need this are rare
// and of telephone quality, so linear interpolation is good enough.
type converter struct {
	fromChannels, toChannels int
	step                     float64 // input frames for each output frame
	phase                    float64 // how far the next output frame lies after previous
	previous                 [2]float64
	buffer                   []int16
}

// rateRatio returns from/to. It treats rates within 2% of each other as equal,
// because each type of block rounds the same rate differently.
func rateRatio(from, to int) float64 {
	if ratio := float64(from) / float64(to); math.Abs(ratio-1) > 0.02 {
		return ratio
	}
	return 1
}

// inputFrames returns how many frames convert to at most about stepFrames.
func (c *converter) inputFrames() int64 {
	return int64(stepFrames * min(c.step, 1))
}

// convert returns frames that are valid until the next call.
func (c *converter) convert(samples []int16) []int16 {
	if c.step == 1 && c.fromChannels == c.toChannels {
		return samples
	}
	out := c.buffer[:0]
	for ; len(samples) > 0; samples = samples[c.fromChannels:] {
		frame := [2]float64{float64(samples[0]), float64(samples[c.fromChannels-1])}
		if c.toChannels == 1 {
			frame[0] = (frame[0] + frame[1]) / 2
		}
		for ; c.phase <= 1; c.phase += c.step {
			for i, previous := range c.previous[:c.toChannels] {
				out = append(out, int16(previous+(frame[i]-previous)*c.phase))
			}
		}
		c.previous = frame
		c.phase--
	}
	c.buffer = out
	return out
}
