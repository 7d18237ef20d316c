package adpcm

// imaHeaderIndexes returns the step indexes to try in a block's header.
func imaHeaderIndexes() (indexes []int32) {
	for index := range imaSteps {
		indexes = append(indexes, int32(index))
	}
	return indexes
}

// imaCodesByChange lists the codes from the greatest fall to the greatest rise.
// The change of the nth is about (2n-15)/8 steps.
var imaCodesByChange = [16]byte{15, 14, 13, 12, 11, 10, 9, 8, 0, 1, 2, 3, 4, 5, 6, 7}

// nearestIMA returns the place in imaCodesByChange of the code that takes s nearest to sample.
func (s state) nearestIMA(sample int32) int32 {
	step := imaSteps[s.step]
	return max(0, min((4*(sample-s.last)+8*step)/step, 15))
}

type imaCoder struct{}

func (imaCoder) follow(paths []path, sample int32) {
	for i := range paths {
		from := &paths[i]
		code := imaCodesByChange[from.nearestIMA(sample)]
		from.advance(from.nextIMA(code), code, sample)
	}
}

func (imaCoder) branch(next *survivors, paths []path, t target) {
	for i := range paths {
		from := &paths[i]
		nearest := from.nearestIMA(t.sample)
		for _, code := range imaCodesByChange[max(0, nearest-t.below) : min(nearest+t.above, 15)+1] {
			s := from.nextIMA(code)
			next.offer(from, link{uint8(i), code}, s, uint32(s.step), t.sample)
		}
	}
}

// packIMA writes one channel's header and codes into a block of zeros.
func packIMA(block []byte, channel, channels int, start state, codes []byte) {
	header := block[imaHeaderSize*channel:]
	putInt16(header, start.last)
	header[2] = byte(start.step)
	for i, code := range codes {
		group := imaGroupSize * (i/imaGroupFrames*channels + channel)
		block[imaHeaderSize*channels+group+i%imaGroupFrames/2] |= code << (i % 2 * 4)
	}
}
