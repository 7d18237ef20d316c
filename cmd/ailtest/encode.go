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
		audio, format, err := c.prepare(a, audio, codec)
		if err != nil {
			return "", err
		}
		snr, err := audio.WriteADPCM(w, format)
		noise := fmt.Sprintf("%.1f dB", snr)
		if math.IsInf(snr, 1) {
			noise = "infinite (no loss)"
		}
		return fmt.Sprintf("%v ADPCM in blocks of %d bytes (%d frames), %s, signal-to-noise ratio %s",
			format.Codec, format.BlockSize, format.BlockFrames(), describeOutput(audio), noise), err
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
func (c encodeCmd) formats(a *app, format adpcm.Format) (formats []adpcm.Format) {
	switch {
	case c.XAudio2 && c.BlockSize == 0:
		// ForXAudio2 rounds these sizes down to the blocks of 512, 256, 128, 64 and 32 frames.
		for format.BlockSize = 512 * format.Channels; format.BlockSize >= 16*format.Channels; format.BlockSize /= 2 {
			formats = append(formats, format.ForXAudio2())
		}
		return formats
	case c.BlockSize == 0:
		return convert.SimilarFormats(format)
	}
	format.BlockSize = c.BlockSize
	if c.XAudio2 && format.ForXAudio2().BlockSize != c.BlockSize {
		format = format.ForXAudio2()
		a.warn("XAudio2 does not take blocks of %d bytes: using %d", c.BlockSize, format.BlockSize)
	}
	return []adpcm.Format{format}
}

// prepare chooses the format, and resamples audio. With --loop it makes audio fill whole blocks, and says what that changed.
func (c encodeCmd) prepare(a *app, audio convert.Audio, codec adpcm.Codec) (convert.Audio, adpcm.Format, error) {
	rate := c.rateFor(audio)
	formats := c.formats(a, convert.DefaultFormat(codec, rate, audio.Channels))
	// Encoding nothing finds a bad block size before any of the file has been written.
	if _, err := formats[0].Encode(nil); err != nil {
		return audio, formats[0], err
	}
	if !c.Loop {
		audio, err := audio.Resample(rate)
		return audio, formats[0], err
	}
	fit, err := audio.PlanLoop(rate, formats)
	if err != nil {
		return audio, formats[0], err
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
	audio, err = audio.FitLoop(rate, fit)
	return audio, fit.Format, err
}
