package pcm

import (
	"math"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A layout says which speaker each channel is for, with one letter a channel.
// L, C and R are the front speakers; l, c and r are the speakers beside, behind
// or above the listener; and a dash is the subwoofer.
type layout string

// maskSpeakers lists the speakers of a WAV channel mask, from its lowest bit.
const maskSpeakers layout = "LRC-lrLRclrclcrlcr"

// These are the default layouts, indexed by the number of channels.
var (
	wavLayouts = [format.MaxChannels + 1]layout{3: "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"}
	oggLayouts = [format.MaxChannels + 1]layout{3: "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"}
)

// speakerGains holds each speaker's left and right gain, from ITU-R BS.775,
// which leaves the subwoofer out.
var speakerGains = map[rune][2]float64{
	'L': {1, 0}, 'C': {math.Sqrt2 / 2, math.Sqrt2 / 2}, 'R': {0, 1},
	'l': {math.Sqrt2 / 2, 0}, 'c': {0.5, 0.5}, 'r': {0, math.Sqrt2 / 2},
}

// A Downmix turns more than two channels into stereo. It holds each channel's
// left and right gain, in units of 1/32768. It is empty for mono and stereo.
type Downmix [][2]int32

// WAVDownmix returns the downmix for the channel order of WAV and FLAC. It
// follows the channel mask if that names a speaker for every channel.
func WAVDownmix(channels int, mask uint32) Downmix {
	var named layout
	for bit := range len(maskSpeakers) {
		if mask>>bit&1 != 0 {
			named += maskSpeakers[bit : bit+1]
		}
	}
	if len(named) < channels || channels <= 2 {
		return wavLayouts[channels].downmix()
	}
	return named[:channels].downmix()
}

// OggDownmix returns the downmix for the channel order of Vorbis and Opus.
func OggDownmix(channels int) Downmix {
	return oggLayouts[channels].downmix()
}

// downmix scales the gains so that the sum of all channels cannot clip.
func (l layout) downmix() Downmix {
	var left, right float64
	for _, speaker := range l {
		left += speakerGains[speaker][0]
		right += speakerGains[speaker][1]
	}
	mix := make(Downmix, len(l))
	for i, speaker := range l {
		for side, gain := range speakerGains[speaker] {
			mix[i][side] = int32(32768 * gain / max(left, right))
		}
	}
	return mix
}

// Apply mixes interleaved frames down in place and returns the result.
func (mix Downmix) Apply(samples []int16) []int16 {
	if len(mix) == 0 {
		return samples
	}
	const half = 1 << 14 // makes the final shift round to the nearest value
	frames := len(samples) / len(mix)
	for frame := range frames {
		left, right := int32(half), int32(half)
		for i, v := range samples[frame*len(mix):][:len(mix)] {
			left += int32(v) * mix[i][0]
			right += int32(v) * mix[i][1]
		}
		samples[2*frame], samples[2*frame+1] = int16(left>>15), int16(right>>15)
	}
	return samples[:2*frames]
}
