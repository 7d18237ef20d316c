package adpcm

import "math"

// msMaxDelta is the largest delta that the encoder uses, because some decoders keep it in 16 bits.
const msMaxDelta = math.MaxInt16

// msMaxChange limits a level times its delta. Within it, no level adapts the delta past msMaxDelta.
const msMaxChange = 87000

// msLevelLimit returns the largest magnitude of a level that may be used with this delta.
// In MS, a code and its level are the same number.
func msLevelLimit(delta int32) int32 { return msMaxChange / delta }

// packMS writes one channel's header and codes into a block of zeros.
func packMS(block []byte, channel, channels int, choice byte, start state, codes []byte) {
	block[channel] = choice
	delta, last, older := msFields(block, channel, channels)
	putInt16(delta, start.step)
	putInt16(last, start.last)
	putInt16(older, start.older)
	body := block[msHeaderSize*channels:]
	for i, code := range codes {
		at := uint(i*channels + channel)
		body[at/2] |= code << (4 - at%2*4)
	}
}
