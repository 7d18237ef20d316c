package adpcm

import (
	"math/rand/v2"
	"testing"
)

func fuzzFormat(ms bool, channels uint8, blockSize uint16, last, older int16) Format {
	f := Format{Codec: IMA, Channels: int(channels), BlockSize: int(blockSize)}
	if ms {
		f.Codec, f.Coefficients = MS, [][2]int16{{last, older}, standardCoefficients[5]}
	}
	return f
}

func addSeeds(f *testing.F) {
	data := randomBytes(rand.New(rand.NewPCG(9, 9)), 400)
	for channels := range uint8(4) {
		f.Add(false, channels, uint16(26), int16(0), int16(0), data)
		f.Add(false, channels, uint16(24), int16(0), int16(0), data)
		f.Add(true, channels, uint16(33), int16(-32768), int16(-32768), data)
	}
}

func FuzzDecode(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, ms bool, channels uint8, blockSize uint16, last, older int16, data []byte) {
		format := fuzzFormat(ms, channels, blockSize, last, older)
		if format.Validate() == nil {
			checkAgainstPlain(t, format, data)
		} else if _, err := format.Decode(make([]int16, 2*len(data)), data); err == nil {
			t.Errorf("decoded %+v", format)
		}
	})
}

func FuzzEncode(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, ms bool, channels uint8, blockSize uint16, last, older int16, data []byte) {
		format := fuzzFormat(ms, channels%9, blockSize%1024, last, older)
		if format.validateInput(nil) != nil {
			return
		}
		pcm := samplesOf(data)
		pcm = pcm[:len(pcm)-len(pcm)%format.Channels]
		got := decode(t, format, encode(t, format, pcm))
		// A block's first frame is stored as it is.
		for i := 0; i < len(pcm); i += format.BlockFrames() * format.Channels {
			checkSamples(t, format, got[i:i+format.Channels], pcm[i:i+format.Channels])
		}
	})
}
