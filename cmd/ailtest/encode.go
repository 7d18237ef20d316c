package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type encodeCmd struct {
	conversion
	Codec     string `placeholder:"ima|ms" help:"The kind of ADPCM. The default is ima, which the game ships."`
	BlockSize int    `placeholder:"BYTES" help:"The size of a block, for all channels. The default is 256, 512 or 1024 a channel, by the rate."`
	XAudio2   bool   `name:"xaudio2" help:"Write what XAudio2 plays: ms, in blocks of 32 to 512 frames."`
	Loop      bool   `help:"Make the sound fill whole blocks, so that it loops with no gap and no click."`
}

func (encodeCmd) Help() string {
	return `It prints the signal-to-noise ratio of each result: more is better. To put a sound into the game, use ailtest pack.

Examples:

	ailtest encode boom.wav boom-ima.wav
	ailtest encode --codec ms --block-size 512 theme.ogg theme.wav
	ailtest encode --xaudio2 --loop rain.wav rain-loop.wav
	ailtest encode --mono --rate 22050 takes/*.flac encoded/
	sox in.aiff -t wav - | ailtest encode - out.wav`
}

func (c encodeCmd) Run(a *app) error {
	codec, err := c.codec()
	if err != nil {
		return err
	}
	return c.run(a, func(w io.Writer, audio convert.Audio) (string, error) {
		rate := c.rateFor(audio)
		formats, err := c.formats(a, codec, rate, audio.Channels)
		if err != nil {
			return "", err
		}
		format := formats[0]
		if c.Loop {
			audio, format, err = a.fitLoop(audio, rate, formats)
		} else {
			audio, err = audio.Resample(rate)
		}
		if err != nil {
			return "", err
		}
		snr, err := audio.WriteADPCM(w, format)
		return fmt.Sprintf("%v ADPCM in blocks of %d bytes (%d frames), %s, %s",
			format.Codec, format.BlockSize, format.BlockFrames(), describeOutput(audio), describeNoise(snr)), err
	})
}

func (c encodeCmd) codec() (adpcm.Codec, error) {
	switch name := strings.ToLower(c.Codec); {
	case name == "ms" || name == "" && c.XAudio2:
		return adpcm.MS, nil
	case name == "ima" && c.XAudio2:
		return 0, errors.New("XAudio2 plays only MS ADPCM: leave out --codec ima or --xaudio2")
	case name == "ima" || name == "":
		return adpcm.IMA, nil
	}
	return 0, fmt.Errorf("--codec is ima or ms, and not %s", c.Codec)
}

// formats returns the formats that the flags allow. The first is the best, and --loop may pick another.
func (c encodeCmd) formats(a *app, codec adpcm.Codec, rate, channels int) ([]adpcm.Format, error) {
	format := convert.DefaultFormat(codec, rate, channels)
	switch {
	case c.XAudio2 && c.BlockSize == 0:
		// ForXAudio2 rounds these sizes down to the blocks of 512, 256, 128, 64 and 32 frames.
		var formats []adpcm.Format
		for size := 512 * channels; size >= 16*channels; size /= 2 {
			formats = append(formats, adpcm.Format{Channels: channels, BlockSize: size}.ForXAudio2())
		}
		return formats, nil
	case c.BlockSize == 0:
		return convert.SimilarFormats(format), nil
	}
	format.BlockSize = c.BlockSize
	if c.XAudio2 {
		format = format.ForXAudio2()
		if format.BlockSize != c.BlockSize {
			a.warn("XAudio2 does not take blocks of %d bytes: using %d", c.BlockSize, format.BlockSize)
		}
	}
	// Encoding nothing finds a bad block size before any of the file has been written.
	_, err := format.Encode(nil)
	return []adpcm.Format{format}, err
}

// fitLoop makes audio fill whole blocks of one of the formats, and says what it changed to do so.
func (a *app) fitLoop(audio convert.Audio, rate int, formats []adpcm.Format) (convert.Audio, adpcm.Format, error) {
	fit, err := audio.PlanLoop(rate, formats)
	if err != nil {
		return convert.Audio{}, adpcm.Format{}, err
	}
	if audio.LoopEnd > 0 && audio.LoopEnd-audio.LoopStart < audio.Frames {
		a.warn("--loop fits the whole sound to its blocks, although its loop points mark only a part of it")
	}
	if fit.Repeats > 1 {
		a.warn("the loop is written %d times over, because once is too short to fill whole blocks", fit.Repeats)
	}
	if fit.Stretch != 0 {
		a.warn("the loop is stretched by %+.4f%% to fill %s, which changes its pitch by %.2f cents", 100*fit.Stretch,
			text.Count(fit.Frames/int64(fit.Format.BlockFrames()), "block"), math.Abs(1200*math.Log2(1+fit.Stretch)))
	}
	return audio.FitLoop(rate, fit), fit.Format, nil
}

func describeNoise(snr float64) string {
	if math.IsInf(snr, 1) {
		return "signal-to-noise ratio infinite (no loss)"
	}
	return fmt.Sprintf("signal-to-noise ratio %.1f dB", snr)
}
