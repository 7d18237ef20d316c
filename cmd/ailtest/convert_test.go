package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

func TestDecode(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip().With("loose", archives).With(".", disctest.Files{"12": builtin.Sounds.Read("thunder")}))
	pcm := func(name string) []int16 {
		samples, _ := decoded(t, builtin.Sounds.Read(name))
		return samples
	}
	for name, want := range map[string][]int16{
		"12":                                  pcm("thunder"), // a file comes before a number
		"2":                                   pcm("bird"),
		"loose/SAMPLES.HQR:0":                 pcm("drum"),
		"DISC.bin/TWINSEN/SAMPLES.HQR:2":      pcm("bird"),
		"loose/VOX/EN_000.VOX:1":              slices.Concat(pcm("drop"), pcm("drum")),
		"EN_000.VOX:1.2":                      pcm("drum"),
		"VOX/EN_000.VOX:2":                    pcm("bird"),
		"DISC.cue:6":                          disctest.Tone("JADPCM01"),
		"tadpcm6":                             disctest.Tone("TADPCM6"),
		"DISC.bin/TWINSEN/MUSIC/LOGADPCM.WAV": disctest.Tone("LOGADPCM"),
	} {
		if ailtest(t, "decode", "-f", name, "out.wav").gives(0); !slices.Equal(samples(t, "out.wav"), want) {
			t.Errorf("%s decodes to something else", name)
		}
	}
}

// What is streamed must be what the adpcm package writes in one go.
func TestEncode(t *testing.T) {
	enter(t, nil)
	ailtestWith(t, typing("playsample @chime pan 20\nwait 100ms"), "render", "-", "-o", "stereo.wav").gives(0)
	for _, c := range []struct {
		args, warning string
		format        adpcm.Format
	}{
		{"@drum", "", adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}},
		{"stereo.wav", "", adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048}},
		{"@drop --codec MS --block-size 101", "", adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 101}},
		{"stereo.wav --xaudio2", "", adpcm.Format{Codec: adpcm.MS, Channels: 2, BlockSize: 524}},
		{"@drop --xaudio2 --block-size 100", "using 70", adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 70}},
		{"@wind --loop", "drops the last 207 frames (9.4 ms)", adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}},
	} {
		args := strings.Fields(c.args)
		ailtest(t, "decode", "-f", args[0], "in.wav").gives(0)
		r := ailtest(t, slices.Concat([]string{"encode", "-f", args[0], "out.wav"}, args[1:])...).gives(0, c.warning)
		if c.warning == "" && r.err.Len() > 0 {
			t.Errorf("%s warns: %s", c.args, &r.err)
		}

		pcm, info := decoded(t, content(t, "in.wav"))
		if strings.Contains(c.args, "--loop") {
			pcm = pcm[:len(pcm)-len(pcm)%c.format.BlockFrames()]
		}
		var want bytes.Buffer
		data, _ := c.format.Encode(pcm)
		if err := c.format.WriteWAV(&want, info.Rate, len(pcm)/info.Channels, data); err != nil || !bytes.Equal(content(t, "out.wav"), want.Bytes()) {
			t.Fatalf("%s writes something else (%v)", c.args, err)
		}
		var signal, noise float64
		for i, v := range samples(t, "out.wav")[:len(pcm)] {
			signal += math.Pow(float64(pcm[i]), 2)
			noise += math.Pow(float64(pcm[i])-float64(v), 2)
		}
		r.gives(0, fmt.Sprintf("signal-to-noise ratio %.1f dB", 10*math.Log10(signal/noise)))
	}
}
