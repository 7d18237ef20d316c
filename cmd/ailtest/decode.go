package main

import (
	"io"

	"github.com/goail/goail/cmd/ailtest/internal/convert"
)

type decodeCmd struct {
	conversion
}

func (decodeCmd) Help() string {
	return `The result is 16-bit PCM. A line of dialogue comes with all its parts.

Examples:

	ailtest decode theme.ogg theme.wav
	ailtest decode SAMPLES.HQR:13 rain.wav
	ailtest decode VOX/EN_000.VOX:5 line.wav
	ailtest decode LBA2.cue:2 track2.wav
	ailtest decode --game ~/games/lba2 TADPCM1 theme.wav
	ailtest decode --rate 48000 music/ decoded/
	ailtest decode theme.flac - | aplay`
}

func (c decodeCmd) Run(a *app) error {
	return c.run(a, func(w io.Writer, audio convert.Audio) (string, error) {
		audio, err := audio.Resample(c.rateFor(audio))
		if err != nil {
			return "", err
		}
		return "16-bit PCM, " + describeOutput(audio), audio.WritePCM(w)
	})
}
