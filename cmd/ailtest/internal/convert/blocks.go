package convert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/goail/goail/adpcm"
)

// An ADPCM file holds whole blocks, and its last block is padded with silence. The file also gives
// the true length, but many players ignore that, and so play the padding as a gap in a loop.
// This file has the ways to avoid the padding.

// DefaultFormat returns the usual format for a codec. Its blocks are 256 bytes a channel below
// 22 kHz, 512 below 44 kHz, and 1024 from there.
func DefaultFormat(codec adpcm.Codec, rate, channels int) adpcm.Format {
	return adpcm.Format{Codec: codec, Channels: channels, BlockSize: channels * 256 << min(rate/22000, 2)}
}

// SimilarFormats returns format with each block size from its own down to a quarter of that,
// the largest first. The smallest makes a file at most 9% larger.
func SimilarFormats(format adpcm.Format) []adpcm.Format {
	step := format.Channels
	if format.Codec == adpcm.IMA {
		step *= 4 // An IMA block is made of groups of 4 bytes for each channel.
	}
	var formats []adpcm.Format
	for smallest := format.BlockSize / 4; format.BlockSize >= smallest; format.BlockSize -= step {
		formats = append(formats, format)
	}
	return formats
}

// LeastPadding returns the first of the formats that needs the least padding for that number of frames.
func LeastPadding(formats []adpcm.Format, frames int64) adpcm.Format {
	padding := func(format adpcm.Format) int64 { return format.Frames(dataSize(format, frames)) - frames }
	return slices.MinFunc(formats, func(a, b adpcm.Format) int { return cmp.Compare(padding(a), padding(b)) })
}

// A LoopFit is a way to make a loop fill whole blocks.
type LoopFit struct {
	Format  adpcm.Format
	Repeats int   // how many times the file holds the loop
	Frames  int64 // the length of all the repeats, which is a whole number of blocks
	// Stretch is by how much that makes the loop longer, as a fraction. It is negative for shorter.
	Stretch float64
}

// maxLoopFrames bounds the memory for a loop, which is held whole. It is 25 minutes at 44.1 kHz.
const maxLoopFrames = 1 << 26

// PlanLoop finds the smallest change that makes the sound, at a new rate, fill whole blocks of one of
// the formats. Earlier formats are preferred. It first tries for an exact fit, and then allows a
// little more stretching each time. A loop so short that stretching would audibly change its pitch
// is repeated until it does not.
func (a Audio) PlanLoop(rate int, formats []adpcm.Format) (LoopFit, error) {
	frames := float64(a.Frames) * float64(rate) / float64(a.Rate)
	if max(frames, float64(a.Frames)) > maxLoopFrames {
		return LoopFit{}, fmt.Errorf("a loop is limited to %d frames", maxLoopFrames)
	}
	// This ends by the time that the repeats fill 200 blocks, since the error is at most half a block.
	for repeats := 1; ; repeats++ {
		wanted := frames * float64(repeats)
		for _, tolerance := range []float64{0, 0.0001, 0.0005, 0.0025} { // The last is 4.3 cents.
			for _, format := range formats {
				blockFrames := float64(format.BlockFrames())
				fitted := math.Round(wanted/blockFrames) * blockFrames
				if stretch := fitted/wanted - 1; math.Abs(stretch) <= tolerance {
					return LoopFit{format, repeats, int64(fitted), stretch}, nil
				}
			}
		}
	}
}

// FitLoop returns the sound at a new rate, repeated and stretched as planned. Its end leads into
// its start as smoothly as in the original.
func (a Audio) FitLoop(rate int, fit LoopFit) Audio {
	fitted := a
	fitted.Rate, fitted.Frames = rate, fit.Frames
	total := a.Frames * int64(fit.Repeats)
	fitted.LoopStart, fitted.LoopEnd = scale(a.LoopStart, total, fit.Frames), scale(a.LoopEnd, total, fit.Frames)
	if a.LoopStart == 0 && a.LoopEnd == a.Frames {
		fitted.LoopEnd = fit.Frames
	}
	fitted.Each = func(use func([]int16) error) error {
		loop, err := a.ReadAll()
		if err != nil {
			return err
		}
		endless, err := repeatForever(a.Rate, a.Channels, loop).stretch(int(total), int(fit.Frames))
		if err != nil {
			return err
		}
		// The resampler assumes silence before its input, which distorts its first few hundred
		// frames. So the stream is taken from the start of a later round of the loop.
		const settlingFrames = 1 << 13
		rounds := (settlingFrames + fit.Frames - 1) / fit.Frames
		return endless.excerpt(rounds*fit.Frames, fit.Frames, use)
	}
	return fitted
}

// repeatForever returns a stream that ends only with an error from its reader. Its Frames is 0.
func repeatForever(rate, channels int, loop []int16) Audio {
	return Audio{Rate: rate, Channels: channels, Each: func(use func([]int16) error) error {
		for {
			for pcm := range slices.Chunk(loop, channels<<14) {
				if err := use(pcm); err != nil {
					return err
				}
			}
		}
	}}
}

// excerpt calls use for count frames, starting at the frame start, and then stops reading.
func (a Audio) excerpt(start, count int64, use func([]int16) error) error {
	skip, left := start*int64(a.Channels), count*int64(a.Channels)
	errDone := errors.New("the excerpt is complete")
	err := a.Each(func(pcm []int16) error {
		from := min(skip, int64(len(pcm)))
		to := min(from+left, int64(len(pcm)))
		skip -= from
		left -= to - from
		if err := use(pcm[from:to]); err != nil || left > 0 {
			return err
		}
		return errDone
	})
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}
