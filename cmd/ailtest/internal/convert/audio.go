// Package convert changes a sound's rate and channels, and writes it as a WAV file of PCM or ADPCM.
package convert

import (
	"cmp"
	"math"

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
	return Audio{
		Rate: rate, Channels: channels, Frames: int64(len(pcm) / channels),
		Each: func(use func([]int16) error) error { return use(pcm) },
	}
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

// Watch returns the same sound, and calls progress with the number of frames read so far.
// An error from progress stops the stream.
func (a Audio) Watch(progress func(frames int64) error) Audio {
	watched := a
	watched.Each = func(use func([]int16) error) error {
		var frames int64
		return a.Each(func(pcm []int16) error {
			frames += int64(len(pcm) / a.Channels)
			if err := progress(frames); err != nil {
				return err
			}
			return use(pcm)
		})
	}
	return watched
}

// Mono returns the average of the two channels, or a itself if it has only one.
func (a Audio) Mono() Audio {
	if a.Channels == 1 {
		return a
	}
	mono := a
	mono.Channels = 1
	mono.Each = func(use func([]int16) error) error {
		var mixed []int16
		return a.Each(func(pcm []int16) error {
			mixed = mixed[:0]
			for ; len(pcm) >= 2; pcm = pcm[2:] {
				mixed = append(mixed, int16((int32(pcm[0])+int32(pcm[1]))/2))
			}
			return use(mixed)
		})
	}
	return mono
}

// Resample returns the same sound at another rate.
func (a Audio) Resample(rate int) (Audio, error) {
	resampled, err := a.stretch(a.Rate, rate)
	resampled.Rate = rate
	return resampled, err
}

// stretch resamples a so that every from frames become to frames. It does not change the Rate field.
func (a Audio) stretch(from, to int) (Audio, error) {
	if from == to {
		return a, nil
	}
	converter, err := mixer.NewConverter(from, to, a.Channels)
	if err != nil {
		return Audio{}, err
	}
	stretched := a
	stretched.Frames = converter.Frames(a.Frames)
	stretched.LoopStart, stretched.LoopEnd = converter.Frames(a.LoopStart), converter.Frames(a.LoopEnd)
	stretched.Each = func(use func([]int16) error) error {
		var converted []int16
		err := a.Each(func(pcm []int16) error {
			converted = converter.Convert(converted[:0], pcm)
			return use(converted)
		})
		if err != nil {
			return err
		}
		return use(converter.Finish(converted[:0]))
	}
	return stretched, nil
}

// inBatches calls use with runs of exactly that many frames, and then with the shorter rest, if
// there is any. The calls are made in order, one at a time, but on another goroutine, so that the
// next batch is read and decoded meanwhile.
func (a Audio) inBatches(frames int, use func(pcm []int16) error) error {
	size := frames * a.Channels
	var filling, inUse []int16
	// result holds the result of the previous call of use, once that has returned.
	result := make(chan error, 1)
	result <- nil
	start := func() error {
		if err := <-result; err != nil {
			result <- err
			return err
		}
		filling, inUse = inUse[:0], filling
		go func(pcm []int16) { result <- use(pcm) }(inUse)
		return nil
	}
	err := a.Each(func(pcm []int16) error {
		for len(filling)+len(pcm) >= size {
			missing := size - len(filling)
			filling, pcm = append(filling, pcm[:missing]...), pcm[missing:]
			if err := start(); err != nil {
				return err
			}
		}
		filling = append(filling, pcm...)
		return nil
	})
	if err == nil && len(filling) > 0 {
		err = start()
	}
	return cmp.Or(err, <-result)
}

// scale returns frames × to ÷ from, rounded.
func scale(frames int64, from, to int64) int64 {
	return int64(math.Round(float64(frames) * float64(to) / float64(from)))
}
