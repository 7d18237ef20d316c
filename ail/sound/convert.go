package sound

import "math"

// A converter brings VOC blocks to the rate and channel count that their file
// started with, since a Source has only one of each. Such files are rare and of
// telephone quality, so it interpolates linearly.
type converter struct {
	from, to int     // channels
	step     float64 // frames in for each frame out
	phase    float64 // of the next frame out, past previous
	previous [2]float64
	buffer   []int16
}

// speed returns the ratio of two rates. Within 2% they are taken to be the same
// one, which different types of block have had to round differently.
func speed(from, to int) float64 {
	if ratio := float64(from) / float64(to); math.Abs(ratio-1) > 0.02 {
		return ratio
	}
	return 1
}

func (c *converter) reset(from, to Info) {
	*c = converter{from: from.Channels, to: to.Channels, step: speed(from.Rate, to.Rate), phase: 1, buffer: c.buffer}
}

// pieceFrames returns how many frames to convert at once.
func (c *converter) pieceFrames() int {
	return int(segmentFrames * min(c.step, 1))
}

// convert returns frames that are valid until the next call.
func (c *converter) convert(samples []int16) []int16 {
	if c.step == 1 && c.from == c.to {
		return samples
	}
	out := c.buffer[:0]
	for ; len(samples) > 0; samples = samples[c.from:] {
		frame := [2]float64{float64(samples[0]), float64(samples[c.from-1])}
		if c.to == 1 {
			frame[0] = (frame[0] + frame[1]) / 2
		}
		for ; c.phase <= 1; c.phase += c.step {
			for i, previous := range c.previous[:c.to] {
				out = append(out, int16(previous+(frame[i]-previous)*c.phase))
			}
		}
		c.previous = frame
		c.phase--
	}
	c.buffer = out
	return out
}
