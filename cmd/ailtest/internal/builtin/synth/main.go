// Synth computes ailtest's built-in sounds, and writes them to the folder that it is given.
// It needs oggenc, from vorbis-tools.
package main

import (
	"bytes"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/goail/goail/cmd/ailtest/internal/convert"

	"github.com/goail/goail/adpcm"
)

// vorbis stands for Ogg Vorbis in the table below. It is not one of the ADPCM codecs.
const vorbis adpcm.Codec = 0

var sounds = []struct {
	name     string
	codec    adpcm.Codec
	peak     float64
	channels []wave
}{
	{"theme.ogg", vorbis, 0.6, theme()},
	{"menu.ogg", vorbis, 0.55, menu()},
	{"thunder.ogg", vorbis, 0.8, []wave{thunder()}},
	{"speech.wav", adpcm.IMA, 0.45, []wave{speech()}},
	{"rain.wav", adpcm.IMA, 0.4, []wave{rain()}},
	{"wind.wav", adpcm.MS, 0.4, []wave{wind()}},
	{"crickets.wav", adpcm.IMA, 0.15, []wave{crickets()}},
	{"engine.wav", adpcm.MS, 0.5, []wave{engine()}},
	{"hum.wav", adpcm.IMA, 0.3, []wave{hum()}},
	{"alarm.wav", adpcm.IMA, 0.4, []wave{alarm()}},
	{"bird.wav", adpcm.IMA, 0.35, []wave{bird()}},
	{"chime.wav", adpcm.MS, 0.5, []wave{bell(79, 1.3)}},
	{"pluck.wav", adpcm.IMA, 0.5, []wave{harp(67, 1.2)}},
	{"drum.wav", adpcm.IMA, 0.6, []wave{drum()}},
	{"drop.wav", adpcm.IMA, 0.45, []wave{drop(700)}},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: synth FOLDER")
	}
	for _, s := range sounds {
		data, err := encode(convert.Samples(rate, len(s.channels), interleave(s.channels, s.peak)), s.codec)
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[1], s.name), data, 0o666)
		}
		if err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
}

// interleave returns the channels as 16-bit frames, scaled to the given peak.
func interleave(channels []wave, peak float64) (pcm []int16) {
	var highest float64
	for _, channel := range channels {
		for _, v := range channel {
			highest = max(highest, math.Abs(v))
		}
	}
	for i := range channels[0] {
		for _, channel := range channels {
			pcm = append(pcm, int16(math.Round(channel[i]/highest*peak*math.MaxInt16)))
		}
	}
	return pcm
}

func encode(audio convert.Audio, codec adpcm.Codec) ([]byte, error) {
	var file bytes.Buffer
	if codec != vorbis {
		_, err := audio.WriteADPCM(&file, adpcm.Format{Codec: codec, Channels: audio.Channels, BlockSize: 512})
		return file.Bytes(), err
	}
	_ = audio.WritePCM(&file) // It cannot fail in memory.
	oggenc := exec.Command("oggenc", "--quiet", "--quality=4", "--serial=1", "-")
	oggenc.Stdin, oggenc.Stderr = &file, os.Stderr
	return oggenc.Output()
}
