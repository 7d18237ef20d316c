package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
	"github.com/goail/goail/mixer"
)

type rateFlag struct {
	Rate sampleRate `placeholder:"HZ" help:"Convert to this sample rate, such as 22050. By default each sound keeps its own."`
}

type sampleRate int

// Validate is called by the command-line parser.
func (r sampleRate) Validate() error {
	if r != 0 && (r < sound.MinRate || r > sound.MaxRate) {
		return fmt.Errorf("the rate must be from %d to %d Hz", sound.MinRate, sound.MaxRate)
	}
	return nil
}

// rateFor returns the rate that audio is to be converted to.
func (f rateFlag) rateFor(audio convert.Audio) int { return cmp.Or(int(f.Rate), audio.Rate) }

// A conversion holds the arguments that encode and decode share.
type conversion struct {
	Names []string `arg:"" name:"name" help:"The sounds or folders to read, and last the WAV file or the folder to write. - is standard input or output."`
	rateFlag
	Mono bool `help:"Mix stereo down to mono."`
	forceFlag
	gameFlags
}

// Validate is called by the command-line parser.
func (c conversion) Validate() error {
	if len(c.Names) == 1 {
		return errors.New("give a sound to read, and then the file to write")
	}
	// An empty name, as from a shell variable that is not set, would mean the whole working directory.
	if slices.Contains(c.Names, "") {
		return errors.New("a name is empty")
	}
	return nil
}

// A wavWriter writes audio to w as a WAV file, and returns a description of what it wrote.
type wavWriter func(w io.Writer, audio convert.Audio) (string, error)

// run converts one sound to a file, or any number of them into a folder.
func (c conversion) run(a *app, write wavWriter) error {
	inputs, out := c.Names[:len(c.Names)-1], c.Names[len(c.Names)-1]
	library, closeLibrary, err := c.openLibrary(a, inputs)
	if err != nil {
		return err
	}
	defer closeLibrary()

	namesFolder := out != stdoutName && (isFolder(out) || os.IsPathSeparator(out[len(out)-1]))
	if len(inputs) == 1 && !isInputFolder(library, inputs[0]) && !namesFolder {
		return c.convert(a, library, job{inputs[0], out}, write, a.progress)
	}
	// This catches "decode *.ogg", whose last name would otherwise be taken for the output.
	_, err = os.Stat(out)
	if isFile := err == nil && !isFolder(out); isFile || !namesFolder && looksLikeFile(out) {
		return fmt.Errorf("with a folder or several sounds to read, the last name must be a folder to write to, and %s is not", out)
	}
	jobs, err := listJobs(library, inputs, out)
	if err != nil {
		return err
	}
	failed, err := a.tryEach(len(jobs), func(i int) error {
		if err := os.MkdirAll(filepath.Dir(jobs[i].out), 0o777); err != nil {
			return err
		}
		return c.convert(a, library, jobs[i], write, func(done, total time.Duration) {
			a.countProgress(float64(i)+float64(done)/float64(total), len(jobs))
		})
	})
	if a.ctx.Err() == nil {
		a.printf("converted %d of %s", len(jobs)-failed, text.Count(len(jobs), "sound"))
	}
	return err
}

// looksLikeFile reports whether name, which does not exist, is unlikely to be meant as a new folder.
func looksLikeFile(name string) bool {
	archiveOrEntry := source.ArchiveKind(name) != 0 || source.IsEntry(name)
	return name == stdoutName || packfile.IsSound(name) || archiveOrEntry && strings.ContainsAny(filepath.Base(name), ".:")
}

// convert does one job, and calls progress with how much of the sound it has read.
func (c conversion) convert(a *app, library *source.Library, job job, write wavWriter, progress func(done, total time.Duration)) error {
	in, err := library.Open(job.in)
	if err != nil {
		return err
	}
	defer in.Close()
	audio := in.Audio().Watch(func(frames int64) error {
		progress(mixer.Duration(frames, in.Info().Rate), in.Duration())
		return a.ctx.Err()
	})
	return c.writeWAV(a, job.out, library, func(w io.Writer) (string, error) {
		a.printf("%s: %v", in.Origin, describe(in))
		if c.Mono {
			audio = audio.Mono()
		} else if info := in.Info(); info.FileChannels > info.Channels {
			a.warn("its %d channels are mixed down to stereo", info.FileChannels)
		}
		return write(w, audio)
	})
}

// describeOutput returns the rate, the channels, the length and any loop points, for the line that reports a written file.
func describeOutput(audio convert.Audio) string {
	line := fmt.Sprintf("%d Hz, %s, %s", audio.Rate, channelsName(audio.Channels), text.Count(audio.Frames, "frame"))
	if audio.LoopEnd > 0 {
		line += fmt.Sprintf(", %v", loopPoints{audio.LoopStart, audio.LoopEnd})
	}
	return line
}
