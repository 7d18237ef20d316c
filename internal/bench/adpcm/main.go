//go:build peers

// Command adpcm times ADPCM decoding beside libavcodec's, in one process and on one thread.
// It needs a C compiler and the development packages of libavcodec and libavutil:
//
//	go run -tags peers ./internal/bench/adpcm
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/internal/signal"
)

const (
	rate    = 22050
	seconds = 30
	rounds  = 30
)

func main() {
	log.SetFlags(0)
	for _, codec := range []adpcm.Codec{adpcm.IMA, adpcm.MS} {
		for _, shape := range [][2]int{{1, 1024}, {2, 2048}} {
			compare(adpcm.Format{Codec: codec, Channels: shape[0], BlockSize: shape[1]})
		}
	}
}

// compare prints how fast each decodes a whole file of one format.
func compare(f adpcm.Format) {
	data := signal.Must(f.Encode(music(f.Channels)))
	frames := int(f.Frames(int64(len(data))))
	pcm := make([]int16, frames*f.Channels)
	decoders := [...]func() int{libavcodec(f, data), func() int { return signal.Must(f.Decode(pcm, data)) }}

	// Taking turns, and keeping the best of each, evens out whatever else the machine is doing.
	var best [len(decoders)]float64
	for range rounds {
		for i, decode := range decoders {
			start := time.Now()
			if got := decode(); got != frames {
				log.Fatalf("%+v: decoder %d gave %d frames, not %d", f, i, got, frames)
			}
			best[i] = max(best[i], float64(len(pcm))/time.Since(start).Seconds()/1e6)
		}
	}
	fmt.Printf("%-3v %d ch, %4d-byte blocks, M samples/s: libavcodec %3.0f, goail %4.0f (%.1fx)\n",
		f.Codec, f.Channels, f.BlockSize, best[0], best[1], best[1]/best[0])
}

// music returns fading notes over a little noise.
func music(channels int) []int16 {
	random := rand.New(rand.NewPCG(1, 1))
	pcm := make([]int16, seconds*rate*channels)
	for i := range pcm {
		note, age := math.Modf(4 * float64(i/channels) / rate)
		hz := 220 * math.Exp2(math.Mod(7*note+4*float64(i%channels), 24)/12)
		pcm[i] = int16(16000*math.Exp(-3*age)*math.Sin(2*math.Pi*hz*age/4) + 100*random.NormFloat64())
	}
	return pcm
}
