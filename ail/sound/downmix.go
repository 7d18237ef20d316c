package sound

import "math"

// A layout has a letter for each channel: L, C and R for the front speakers,
// l, c and r for those beside, behind or above, and a dash for the subwoofer.
type layout string

// maskSpeakers are the speakers of a WAV channel mask, from its lowest bit.
const maskSpeakers layout = "LRC-lrLRclrclcrlcr"

// The usual layouts, by channel count.
var (
	wavLayouts    = [MaxChannels + 1]layout{3: "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"}
	vorbisLayouts = [MaxChannels + 1]layout{3: "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"}
)

// wavLayout follows the channel mask if it names a speaker for every channel.
func wavLayout(channels int, mask uint32) layout {
	if channels <= 2 {
		return ""
	}
	var named layout
	for bit := range len(maskSpeakers) {
		if mask>>bit&1 != 0 {
			named += maskSpeakers[bit : bit+1]
		}
	}
	if len(named) < channels {
		return wavLayouts[channels]
	}
	return named[:channels]
}

// speakerGains are the left and right gains of ITU-R BS.775, which leaves the
// subwoofer out.
var speakerGains = map[rune][2]float64{
	'L': {1, 0}, 'C': {math.Sqrt2 / 2, math.Sqrt2 / 2}, 'R': {0, 1},
	'l': {math.Sqrt2 / 2, 0}, 'c': {0.5, 0.5}, 'r': {0, math.Sqrt2 / 2},
}

// A downmix holds each channel's left and right gain, in 1/32768ths. It is
// empty for mono and stereo.
type downmix [][2]int32

// downmix scales the gains so that the result cannot clip.
func (l layout) downmix() downmix {
	var left, right float64
	for _, speaker := range l {
		left += speakerGains[speaker][0]
		right += speakerGains[speaker][1]
	}
	mix := make(downmix, len(l))
	for i, speaker := range l {
		for side, gain := range speakerGains[speaker] {
			mix[i][side] = int32(32768 * gain / max(left, right))
		}
	}
	return mix
}

// apply mixes interleaved frames down in place.
func (mix downmix) apply(samples []int16) []int16 {
	if len(mix) == 0 {
		return samples
	}
	frames := len(samples) / len(mix)
	for frame := range frames {
		left, right := int32(1<<14), int32(1<<14)
		for i, v := range samples[frame*len(mix):][:len(mix)] {
			left += int32(v) * mix[i][0]
			right += int32(v) * mix[i][1]
		}
		samples[2*frame], samples[2*frame+1] = int16(left>>15), int16(right>>15)
	}
	return samples[:2*frames]
}
