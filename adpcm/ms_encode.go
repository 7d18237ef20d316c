package adpcm

import "math"

// msMaxDelta is the largest delta that the encoder uses: some decoders keep it in 16 bits.
const msMaxDelta = math.MaxInt16

// msHeaderDeltas returns the deltas to try in a block's header.
func msHeaderDeltas() (deltas []int32) {
	for delta := int32(msMinDelta); delta <= msMaxDelta; delta += delta * 2 / 3 {
		deltas = append(deltas, delta)
	}
	return deltas
}

// msMaxChange limits a level times its delta. Within it, no level adapts the delta past msMaxDelta.
const msMaxChange = 87000

// msLevels returns the level just under a change, which may be out of range, and the
// range of levels that keep delta within msMaxDelta. An MS code is its level.
func msLevels(change, delta int32) (under, lowest, highest int32) {
	inverse := 1 / float32(delta)
	limit := int32(msMaxChange * inverse)
	// Counting from the lowest level makes the conversion round down wherever that matters.
	under = int32(float32(change+8*delta)*inverse) + lowestLevel
	return under, max(-limit, lowestLevel), min(limit, highestLevel)
}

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
