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

// nearestMS returns the code from lowest to highest that comes nearest to a change.
func nearestMS(change, delta, lowest, highest int32) int32 {
	// Counting from -8 makes the division round down wherever that matters.
	return max(lowest, min((change+delta/2+8*delta)/delta-8, highest))
}

func (p predictor) follow(paths []path, sample int32) {
	for i := range paths {
		from := &paths[i]
		prediction := p.predict(from.state)
		lowest, highest := msCodeRange(from.step)
		code := nearestMS(sample-prediction, from.step, lowest, highest)
		from.advance(from.nextMS(prediction, code), uint8(code&15), sample)
	}
}

func (p predictor) branch(next *survivors, paths []path, t target) {
	for i := range paths {
		from := &paths[i]
		prediction := p.predict(from.state)
		lowest, highest := msCodeRange(from.step)
		nearest := nearestMS(t.sample-prediction, from.step, lowest, highest)
		for code := max(lowest, nearest-t.below); code <= min(nearest+t.above, highest); code++ {
			s := from.nextMS(prediction, code)
			// A float's upper bits are a logarithm: these rank deltas 16 to the octave.
			rank := math.Float32bits(float32(s.step)) >> 19
			next.offer(from, link{uint8(i), uint8(code & 15)}, s, rank, t.sample)
		}
	}
}

// msCodeRange returns the codes that keep delta within msMaxDelta.
func msCodeRange(delta int32) (lowest, highest int32) {
	if msAdaptation[8]*delta>>8 <= msMaxDelta {
		return -8, 7
	}
	highest = 7
	for msAdaptation[highest]*delta>>8 > msMaxDelta {
		highest--
	}
	return -highest, highest
}

// packMS writes one channel's header and codes into a block of zeros.
func packMS(block []byte, channel, channels int, choice byte, start state, codes []byte) {
	block[channel] = choice
	delta, last, older := msFields(block, channel, channels)
	putInt16(delta, start.step)
	putInt16(last, start.last)
	putInt16(older, start.older)
	for i, code := range codes {
		at := i*channels + channel
		block[msHeaderSize*channels+at/2] |= code << (4 - at%2*4)
	}
}
