package convert

import (
	"fmt"
	"math"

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
func (a Audio) FitLoop(rate int, fit LoopFit) (Audio, error) {
	loop, err := a.ReadAll()
	if err != nil {
		return Audio{}, err
	}
	// The resampler assumes silence around its input, which would distort both ends. So the loop is
	// continued on both sides, by more frames than the longest filter, and those are cut off afterwards.
	total, channels := a.Frames*int64(fit.Repeats), int64(a.Channels)
	stretched := func(frames int64) int64 { return int64(math.Round(float64(frames*fit.Frames) / float64(total))) }
	margin := 1024 * max(total/fit.Frames, 1)
	padded := make([]int16, (margin+total+margin)*channels)
	for at := copy(padded, loop[(a.Frames-margin%a.Frames)*channels:]); at < len(padded); {
		at += copy(padded[at:], loop)
	}
	// Only the ratio of two rates matters, so the two lengths serve as rates.
	resampled, err := Samples(int(total), a.Channels, padded).Resample(int(fit.Frames))
	if err != nil {
		return Audio{}, err
	}
	pcm, _ := resampled.ReadAll() // A stream in memory cannot fail.
	fitted := Samples(rate, a.Channels, pcm[stretched(margin)*channels:][:fit.Frames*channels])
	fitted.LoopStart, fitted.LoopEnd = stretched(a.LoopStart), stretched(a.LoopEnd)
	if a.LoopStart == 0 && a.LoopEnd == a.Frames {
		fitted.LoopEnd = fit.Frames
	}
	return fitted, nil
}
