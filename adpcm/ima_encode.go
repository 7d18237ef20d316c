package adpcm

// imaPredictor is IMA's prediction, the last sample, in the form of an MS predictor.
var imaPredictor = [2]int16{256, 0}

// imaHalfGrowth is about half of what each magnitude multiplies the step by, in 256ths.
// The search uses it because looking up the exact step is slow in vector code.
var imaHalfGrowth = [imaNegative]uint8{116, 116, 116, 116, 155, 187, 227, 255}

// imaCode returns the code of a level. Its change is about (2*level+1)/8 steps.
func imaCode(level int32) byte {
	// For a negative level, this complements the three bits of the magnitude.
	return byte(level^level>>31&7) & 15
}

// imaLevelUnder returns the level just under a change. It may be out of range.
func imaLevelUnder(change, index int32) int32 {
	step := imaSteps[index]
	return floorDiv(8*change-step, 2*step)
}

// packIMA writes one channel's header and codes into a block of zeros.
func packIMA(block []byte, channel, channels int, start state, codes []byte) {
	header := block[imaHeaderSize*channel:]
	putInt16(header, start.last)
	header[2] = byte(start.step)
	at := imaHeaderSize*channels + imaGroupSize*channel
	for ; len(codes) > 0; codes, at = codes[imaGroupFrames:], at+imaGroupSize*channels {
		for i := range imaGroupSize {
			block[at+i] = codes[2*i] | codes[2*i+1]<<4
		}
	}
}
