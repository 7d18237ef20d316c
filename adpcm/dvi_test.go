package adpcm

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"
)

func TestDVIKnownStream(t *testing.T) {
	// The samples are those of Python's audioop.adpcm2lin. They reach both clamps.
	data, _ := hex.DecodeString("0717777f3c8b7777777777fff7012389ab")
	want := []int16{
		0, 11, 17, 42, 98, 221, 487, -87, 488, -184, -274, -849, 271, 2674, 7827, 18877, 32767, 32767, 32767,
		32767, 32767, 32767, -28669, -32768, -32768, 28668, 32763, 32767, 32767, 32767, 29969, 22339, 10777, -3938,
	}
	for _, d := range []DVI{{}, {Index: 200}} {
		got := make([]int16, 100)
		checkSamples(t, "DVI", got[:d.Decode(got, data)], want)
		if d != (DVI{-3938, 80}) {
			t.Errorf("ended at %+v", d)
		}
	}
}

func TestDVIRoundTripInPieces(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	pcm := tones(1, 10001)
	for _, most := range []int{5, 300, len(pcm)} {
		var encoder, decoder DVI
		data, got := make([]byte, len(pcm)/2), make([]int16, len(pcm)-1)
		for n := 0; n < len(got); {
			n += encoder.Encode(data[n/2:min(n/2+r.IntN(most), len(data))], pcm[n:min(n+most, len(pcm))])
		}
		for n := 0; n < len(got); {
			n += decoder.Decode(got[n:min(n+r.IntN(most), len(got))], data[n/2:])
		}
		if encoder != decoder {
			t.Errorf("pieces of %d: the encoder is at %+v and the decoder at %+v", most, encoder, decoder)
		}
		if db := snr(pcm[100:len(got)], got[100:]); db < 30 {
			t.Errorf("pieces of %d: SNR of %.1f dB", most, db)
		}
	}
}
