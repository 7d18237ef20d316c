package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type conversion struct {
	In  string `arg:"" help:"A sound file, an archive's entry or a CD track, as in the examples."`
	Out string `arg:"" help:"The WAV file to write."`
	forceFlag
	gameFlags
}

// A converter writes in to out, tells progress of each run of frames, and says what it wrote.
type converter func(in *source.Sound, out *output.File, progress func(frames int) error) (string, error)

func (c conversion) run(a *app, convert converter) error {
	library, err := c.library(".")
	if err != nil {
		return err
	}
	in, total, err := measure(library.Open(c.In))
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := c.create(c.Out, library)
	if err != nil {
		return err
	}
	defer out.Discard()
	a.printf("%s: %s", in.Origin, describe(in, total))
	if info := in.Info(); info.FileChannels > info.Channels {
		a.warn("its %d channels are mixed down to stereo", info.FileChannels)
	}
	var done int64
	what, err := convert(in, out, func(frames int) error {
		done += int64(frames)
		a.progress(in.Duration(done), in.Duration(total))
		return a.ctx.Err()
	})
	if err != nil {
		return err
	}
	return a.commit(out, c.Out, what)
}

type decodeCmd struct {
	conversion
}

func (decodeCmd) Help() string {
	return `The result is 16-bit, at the source's own rate. A line of dialogue comes with all its parts.

Examples:

	ailtest decode theme.ogg theme.wav
	ailtest decode SAMPLES.HQR:13 rain.wav
	ailtest decode VOX/EN_000.VOX:5 line.wav
	ailtest decode LBA2.cue:2 track2.wav
	ailtest decode --game ~/games/lba2 TADPCM1 theme.wav`
}

func (c decodeCmd) Run(a *app) error {
	return c.run(a, func(in *source.Sound, out *output.File, progress func(int) error) (string, error) {
		return "16-bit PCM", in.WriteWAV(out, progress)
	})
}

type encodeCmd struct {
	conversion
	Codec     string `placeholder:"ima|ms" help:"The kind of ADPCM. The default is ima, which the game ships."`
	BlockSize int    `placeholder:"BYTES" help:"The size of a block, for all channels. The default is 256, 512 or 1024 a channel, by the rate."`
	XAudio2   bool   `name:"xaudio2" help:"Write what XAudio2 plays: ms, in blocks of 32 to 512 frames."`
	Loop      bool   `help:"Drop the frames that do not fill the last block, so that a loop has no gap."`
}

func (encodeCmd) Help() string {
	return `It keeps the source's rate, and prints the signal-to-noise ratio: more is better.

Examples:

	ailtest encode boom.wav boom-ima.wav
	ailtest encode --codec ms --block-size 512 theme.ogg theme.wav
	ailtest encode --xaudio2 --loop rain.wav rain-loop.wav`
}

func (c encodeCmd) format(a *app, info sound.Info) (adpcm.Format, error) {
	codecs := map[string]adpcm.Codec{"": adpcm.IMA, "ima": adpcm.IMA, "ms": adpcm.MS}
	f := adpcm.Format{Codec: codecs[strings.ToLower(c.Codec)], Channels: info.Channels, BlockSize: c.BlockSize}
	if f.Codec == 0 {
		return f, fmt.Errorf("--codec is ima or ms, and not %s", c.Codec)
	}
	if !c.XAudio2 {
		f.BlockSize = cmp.Or(f.BlockSize, info.Channels*256<<min(info.Rate/22000, 2))
		return f, f.Validate()
	}
	if c.Codec != "" && f.Codec != adpcm.MS {
		return f, errors.New("XAudio2 plays only MS ADPCM: leave out --codec ima or --xaudio2")
	}
	if f = f.ForXAudio2(); c.BlockSize != 0 && c.BlockSize != f.BlockSize {
		a.warn("XAudio2 does not take blocks of %d bytes: using %d", c.BlockSize, f.BlockSize)
	}
	return f, nil
}

func (c encodeCmd) Run(a *app) error {
	return c.run(a, func(in *source.Sound, out *output.File, progress func(int) error) (string, error) {
		format, err := c.format(a, in.Info())
		if err != nil {
			return "", err
		}
		e := encoder{format: format, out: out}
		if err := e.start(in.Info().Rate); err != nil {
			return "", err
		}
		block, dropped := format.BlockFrames(), 0
		err = in.Each(block*max(1<<15/block, 16), func(pcm []int16) error {
			frames := len(pcm) / format.Channels
			if c.Loop {
				dropped = frames % block // only the last run can be short
			}
			return cmp.Or(e.write(pcm[:(frames-dropped)*format.Channels]), progress(frames))
		})
		switch {
		case err != nil:
			return "", err
		case e.frames == 0:
			return "", fmt.Errorf("the sound is shorter than one block of %d frames, so --loop would drop it all: give a smaller --block-size", block)
		case dropped > 0:
			a.warn("--loop drops the last %s (%.1f ms), which do not fill a block of %d: to lose none, make the length a multiple of that",
				text.Count(dropped, "frame"), 1000*in.Duration(int64(dropped)).Seconds(), block)
		}
		return e.String(), e.finish()
	})
}

// An encoder streams ADPCM to a file, and measures the error.
type encoder struct {
	format        adpcm.Format
	out           *output.File
	header        []byte
	frames, size  int64
	signal, noise float64
}

// start writes the header of an empty sound, which finish amends.
func (e *encoder) start(rate int) error {
	var header bytes.Buffer
	if err := e.format.WriteWAV(&header, rate, 0, nil); err != nil {
		return err
	}
	e.header = header.Bytes()
	_, err := e.out.Write(e.header)
	return err
}

func (e *encoder) write(pcm []int16) error {
	data, err := e.format.Encode(pcm)
	if err != nil {
		return err
	}
	heard := make([]int16, int(e.format.Frames(int64(len(data))))*e.format.Channels)
	if _, err := e.format.Decode(heard, data); err != nil {
		return err
	}
	for i, v := range pcm {
		miss := float64(v) - float64(heard[i])
		e.signal += float64(v) * float64(v)
		e.noise += miss * miss
	}
	e.frames += int64(len(pcm) / e.format.Channels)
	if e.size += int64(len(data)); max(e.size, e.frames) > output.MaxWAVData {
		return output.ErrTooLong
	}
	_, err = e.out.Write(data)
	return err
}

// finish fills in the sizes. The header ends with the fact chunk's count and the data chunk's name and size.
func (e *encoder) finish() error {
	padding := make([]byte, e.size%2)
	end := len(e.header)
	binary.LittleEndian.PutUint32(e.header[4:], uint32(int64(end-8+len(padding))+e.size))
	binary.LittleEndian.PutUint32(e.header[end-12:], uint32(e.frames))
	binary.LittleEndian.PutUint32(e.header[end-4:], uint32(e.size))
	if _, err := e.out.Write(padding); err != nil {
		return err
	}
	_, err := e.out.WriteAt(e.header, 0)
	return err
}

func (e *encoder) String() string {
	ratio := "infinite (no loss)"
	if e.noise > 0 {
		ratio = fmt.Sprintf("%.1f dB", 10*math.Log10(e.signal/e.noise))
	}
	return fmt.Sprintf("%v ADPCM, %s in blocks of %d bytes (%d frames), signal-to-noise ratio %s",
		e.format.Codec, text.Count(e.frames, "frame"), e.format.BlockSize, e.format.BlockFrames(), ratio)
}
