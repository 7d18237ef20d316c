package adpcm

const (
	imaHeaderSize   = 4
	imaHeaderFrames = 1
	imaGroupSize    = 4
	imaGroupFrames  = 8
	imaMaxIndex     = 88
)

var imaSteps = [imaMaxIndex + 1]int32{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
	1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358,
	5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623,
	27086, 29794, 32767,
}

var imaIndexChanges = [8]int32{-1, -1, -1, -1, 2, 4, 6, 8}

func decodeIMA(dst []int16, block []byte, channel, channels int) {
	header := block[imaHeaderSize*channel:]
	sample, index := readInt16(header), int32(header[2])
	if index > imaMaxIndex {
		index = 0
	}
	dst[channel] = int16(sample)
	for i := range len(dst)/channels - 1 {
		code := block[4*(channels*(1+i/8)+channel)+i%8/2] >> (i % 2 * 4) & 15
		step := imaSteps[index]
		diff := step>>3 + int32(code>>2&1)*step + int32(code>>1&1)*(step>>1) + int32(code&1)*(step>>2)
		if code&8 != 0 {
			diff = -diff
		}
		sample = clamp16(sample + diff)
		index = max(0, min(index+imaIndexChanges[code&7], imaMaxIndex))
		dst[(i+1)*channels+channel] = int16(sample)
	}
}
