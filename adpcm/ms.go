package adpcm

// An MS block starts with four fields, each given for every channel in turn: a one-byte
// predictor, the delta, the second frame's sample and the first's. Then come the codes,
// interleaved like samples, high nibble first.
const (
	msHeaderSize   = 7
	msHeaderFrames = 2

	msMinDelta = 16
)

var standardCoefficients = [...][2]int16{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}

// msAdaptation scales the delta after each code, in 256ths.
var msAdaptation = [16]int16{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}

// A predictor holds the weights of the last two samples, in 256ths.
type predictor struct{ last, older int32 }

func newPredictor(pair [2]int16) predictor { return predictor{int32(pair[0]), int32(pair[1])} }

func (p predictor) predict(s state) int32 { return (s.last*p.last + s.older*p.older) >> 8 }

// nextMS returns the state after a code of -8 to 7.
func (s state) nextMS(prediction, code int32) state {
	return state{
		last:  clamp16(prediction + code*s.step),
		older: s.last,
		step:  max(msMinDelta, int32(msAdaptation[code&15])*s.step>>8),
	}
}

// msFields returns the parts of block that start at one channel's 16-bit header fields.
func msFields(block []byte, channel, channels int) (delta, last, older []byte) {
	delta = block[channels+2*channel:]
	return delta, delta[2*channels:], delta[4*channels:]
}

// decodeMS fills in one channel of dst from the start of block, and returns the state at
// the end and the channel's predictor.
func decodeMS(dst []int16, block []byte, channel, channels int, coefficients [][2]int16) (state, predictor) {
	choice := int(block[channel])
	if choice >= len(coefficients) {
		choice = 0
	}
	p := newPredictor(coefficients[choice])
	delta, last, older := msFields(block, channel, channels)
	s := state{last: readInt16(last), older: readInt16(older), step: readInt16(delta)}
	dst[channel], dst[channels+channel] = int16(s.older), int16(s.last)

	codes, dst := block[msHeaderSize*channels:], dst[msHeaderFrames*channels:]
	for i := uint(channel); i < uint(len(dst)); i += uint(channels) {
		code := int8(codes[i/2]<<(i%2*4)) >> 4
		s = s.nextMS(p.predict(s), int32(code))
		dst[i] = int16(s.last)
	}
	return s, p
}
