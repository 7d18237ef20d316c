package adpcm

const (
	msHeaderSize   = 7
	msHeaderFrames = 2
	msMinDelta     = 16
)

var standardCoefficients = [...][2]int16{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}

var msAdaptation = [16]int32{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}

func decodeMS(dst []int16, block []byte, channel, channels int, coefficients [][2]int16) {
	pair := coefficients[0]
	if p := int(block[channel]); p < len(coefficients) {
		pair = coefficients[p]
	}
	fields := block[channels+2*channel:]
	delta, last, older := readInt16(fields), readInt16(fields[2*channels:]), readInt16(fields[4*channels:])
	dst[channel], dst[channels+channel] = int16(older), int16(last)
	body, out := block[msHeaderSize*channels:], dst[2*channels:]
	for i := channel; i < len(out); i += channels {
		code := int8(body[i/2]<<(i%2*4)) >> 4
		last, older = clamp16((last*int32(pair[0])+older*int32(pair[1]))>>8+int32(code)*delta), last
		delta = max(msMinDelta, msAdaptation[code&15]*delta>>8)
		out[i] = int16(last)
	}
}
