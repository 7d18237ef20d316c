// Package convert measures a sound, changes its rate and channels, and writes it as a WAV file of PCM or ADPCM.
package convert

import (
	"errors"
	"math"
	"slices"

	"github.com/goail/goail/mixer"
)

// Audio is a stream of 16-bit frames whose length is known beforehand, so that a WAV header can be
// written first. Its methods return a new stream that reads from the old one. A stream is read once.
type Audio struct {
	Rate     int
	Channels int // 1 or 2
	Frames   int64
	// LoopStart and LoopEnd are the frames that a WAV file's smpl chunk marks as a loop.
	// LoopEnd is the first frame after the loop, or 0 if there is no loop.
	LoopStart, LoopEnd int64
	// Each calls use with one run of interleaved frames after another, until the end or an error.
	// The slice is valid only during the call.
	Each func(use func(pcm []int16) error) error
}

// Samples returns a stream of pcm, which holds interleaved frames.
func Samples(rate, channels int, pcm []int16) Audio {
	return Audio{Rate: rate, Channels: channels, Frames: int64(len(pcm) / channels), Each: func(use func([]int16) error) (err error) {
		// Short runs keep the buffers of later steps small.
		for size := channels << 17; len(pcm) > 0 && err == nil; pcm = pcm[min(size, len(pcm)):] {
			err = use(pcm[:min(size, len(pcm))])
		}
		return err
	}}
}

// ReadAll returns the whole stream as interleaved frames.
func (a Audio) ReadAll() ([]int16, error) {
	all := make([]int16, 0, a.Frames*int64(a.Channels))
	err := a.Each(func(pcm []int16) error {
		all = append(all, pcm...)
		return nil
	})
	return all, err
}

// filter returns a stream that passes each run of frames through change, and stops at its first error.
func (a Audio) filter(change func(pcm []int16) ([]int16, error)) Audio {
	each := a.Each
	a.Each = func(use func([]int16) error) error {
		return each(func(pcm []int16) error {
			pcm, err := change(pcm)
			if err != nil {
				return err
			}
			return use(pcm)
		})
	}
	return a
}

// Watch returns the same sound, and calls progress with the number of frames read so far.
// An error from progress stops the stream.
func (a Audio) Watch(progress func(frames int64) error) Audio {
	var frames int64
	return a.filter(func(pcm []int16) ([]int16, error) {
		frames += int64(len(pcm) / a.Channels)
		return pcm, progress(frames)
	})
}

var errCancels = errors.New("its left and right are opposite in phase, and cancel each other in mono: invert one of them, or keep only one")

// Mono returns the average of the two channels, or a itself if it has only one.
// The stream ends with an error if the channels cancel each other.
func (a Audio) Mono() Audio {
	if a.Channels == 1 {
		return a
	}
	var mixed []int16
	var before, after float64 // the energy of one channel
	left := a.Frames
	mono := a.filter(func(pcm []int16) ([]int16, error) {
		before += energy(pcm) / 2
		for mixed = mixed[:0]; len(pcm) >= 2; pcm = pcm[2:] {
			mixed = append(mixed, int16((int32(pcm[0])+int32(pcm[1]))/2))
		}
		after, left = after+energy(mixed), left-int64(len(mixed))
		// Unrelated channels lose 3 dB. Dither, at a step or two, may vanish in the rounding.
		if left == 0 && after < before/100 && before > 4*float64(a.Frames) {
			return nil, errCancels
		}
		return mixed, nil
	})
	mono.Channels = 1
	return mono
}

// Resample returns the same sound at another rate.
func (a Audio) Resample(rate int) (Audio, error) {
	if rate == a.Rate {
		return a, nil
	}
	converter, err := mixer.NewConverter(a.Rate, rate, a.Channels)
	if err != nil {
		return Audio{}, err
	}
	var converted []int16
	body := a.filter(func(pcm []int16) ([]int16, error) {
		converted = converter.Convert(converted[:0], pcm)
		return converted, nil
	})
	a.Rate, a.Frames = rate, converter.Frames(a.Frames)
	a.LoopStart, a.LoopEnd = converter.Frames(a.LoopStart), converter.Frames(a.LoopEnd)
	a.Each = func(use func([]int16) error) error {
		if err := body.Each(use); err != nil {
			return err
		}
		return use(converter.Finish(converted[:0]))
	}
	return a, nil
}

// inBatches returns the same sound in runs of a multiple of that many frames, and then the rest. A run may be empty.
func (a Audio) inBatches(frames int) Audio {
	var pending []int16
	given, left := 0, a.Frames*int64(a.Channels)
	return a.filter(func(pcm []int16) ([]int16, error) {
		pending, left = append(slices.Delete(pending, 0, given), pcm...), left-int64(len(pcm))
		given = len(pending)
		if left > 0 {
			given -= given % (frames * a.Channels)
		}
		return pending[:given], nil
	})
}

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
