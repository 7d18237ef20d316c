package convert

import "math"

// Silence is the level that is given to a sound whose samples are all 0. No other is as low.
const Silence = -200

// A Level says how loud a sound is, over all its channels, in dB relative to full scale.
type Level struct {
	Peak float64 `json:"peak_db"`
	RMS  float64 `json:"level_db"`
}

// Level reads the whole stream, and measures it to a tenth of a dB.
func (a Audio) Level() (Level, error) {
	var peak int32
	var sum float64
	err := a.Each(func(pcm []int16) error {
		sum += energy(pcm)
		for _, sample := range pcm {
			peak = max(peak, int32(sample), -int32(sample))
		}
		return nil
	})
	decibels := func(amplitude float64) float64 {
		return max(math.Round(200*math.Log10(amplitude/32768))/10, Silence) + 0 // Adding 0 turns -0 into 0.
	}
	return Level{decibels(float64(peak)), decibels(math.Sqrt(sum / float64(max(a.Frames*int64(a.Channels), 1))))}, err
}

// energy returns the sum of the squares of the samples.
func energy(pcm []int16) float64 {
	var sum int64
	for _, sample := range pcm {
		sum += int64(sample) * int64(sample)
	}
	return float64(sum)
}
