package adpcm

import "encoding/binary"

// An IMA block holds a header for each channel (the first frame's sample, a step index and
// an unused byte), then a group of eight codes for each channel in turn, low nibble first.
const (
	imaHeaderSize   = 4
	imaHeaderFrames = 1
	imaGroupSize    = 4
	imaGroupFrames  = 8

	imaMaxIndex = 88
	imaNegative = 8 // A code's sign bit. The three bits below it are its magnitude.
)

var imaSteps = [imaMaxIndex + 1]int32{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31,
	34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118, 130, 143,
	157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658,
	724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024,
	3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899,
	15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

var imaIndexChanges = [8]int32{-1, -1, -1, -1, 2, 4, 6, 8}

// An imaMove is the effect of a code: the change to the sample, and the next step index.
type imaMove struct{ change, index int32 }

// imaMoves holds what each code does at each step index.
var imaMoves = func() (moves [imaMaxIndex + 1][16]imaMove) {
	for index, step := range imaSteps {
		for magnitude := range int32(imaNegative) {
			// Each term is rounded down by itself, so this is not quite a multiplication.
			change := step>>3 + (magnitude&1)*(step>>2) + (magnitude>>1&1)*(step>>1) + (magnitude>>2)*step
			next := max(0, min(int32(index)+imaIndexChanges[magnitude], imaMaxIndex))
			moves[index][magnitude] = imaMove{change, next}
			moves[index][magnitude|imaNegative] = imaMove{-change, next}
		}
	}
	return moves
}()

// nextIMA returns the state after the code in the low nibble of code.
func (s state) nextIMA(code byte) state {
	move := imaMoves[s.step][code&15]
	return state{last: clamp16(s.last + move.change), step: move.index}
}

// imaState returns the state for values from a file or a caller, where the index may be out of range.
func imaState(sample int32, index byte) state {
	if index > imaMaxIndex {
		index = 0
	}
	return state{last: sample, step: int32(index)}
}

// decodeIMA fills in one channel of dst from the start of block, and returns the state at the end.
func decodeIMA(dst []int16, block []byte, channel, channels int) state {
	at := imaHeaderSize * channel
	s := imaState(readInt16(block[at:]), block[at+2])
	dst[channel] = int16(s.last)
	for i := channels + channel; i < len(dst); {
		at += imaGroupSize * channels
		codes := binary.LittleEndian.Uint32(block[at:])
		for range imaGroupFrames {
			s = s.nextIMA(byte(codes))
			dst[i] = int16(s.last)
			codes >>= 4
			i += channels
		}
	}
	return s
}
