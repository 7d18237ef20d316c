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

	"github.com/goail/goail/cmd/ailtest/internal/output"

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
	if err := c.openLibrary(a, ".", inputs...); err != nil {
		return err
	}
	namesFolder := out != output.Stdout && (isFolder(out) || os.IsPathSeparator(out[len(out)-1]))
	if len(inputs) == 1 && !isInputFolder(a.library, inputs[0]) && !namesFolder {
		return c.convert(a, job{inputs[0], out}, write, a.progress)
	}
	// This catches "decode *.ogg", whose last name would otherwise be taken for the output.
	_, err := os.Stat(out)
	if isFile := err == nil && !isFolder(out); isFile || !namesFolder && looksLikeFile(out) {
		return fmt.Errorf("with a folder or several sounds to read, the last name must be a folder to write to, and %s is not", out)
	}
	jobs, err := listJobs(a.library, inputs, out)
	if err != nil {
		return err
	}
	failed, err := a.tryEach(len(jobs), func(i int) error {
		if err := os.MkdirAll(filepath.Dir(jobs[i].out), 0o777); err != nil {
			return err
		}
		return c.convert(a, jobs[i], write, func(done, total time.Duration) {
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
	return name == output.Stdout || packfile.IsSound(name) || archiveOrEntry && strings.ContainsAny(filepath.Base(name), ".:")
}

// convert does one job, and calls progress with how much of the sound it has read.
func (c conversion) convert(a *app, job job, write wavWriter, progress func(done, total time.Duration)) error {
	in, err := a.library.Open(job.in)
	if err != nil {
		return err
	}
	defer in.Close()
	audio := in.Watch(func(frames int64) error {
		progress(mixer.Duration(frames, in.Rate), in.Duration())
		return a.ctx.Err()
	})
	return c.writeWAV(a, job.out, func(w io.Writer) (string, error) {
		a.printf("%s: %v", in.Origin, describe(in))
		if c.Mono {
			audio = audio.Mono()
		} else if in.Info.FileChannels > in.Channels {
			a.warn("its %d channels are mixed down to stereo", in.Info.FileChannels)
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

// A job is one sound to convert.
type job struct{ in, out string }

// listJobs gives each input a name in the folder out. It tells the library of every input file before anything
// is written, so that one job's output cannot replace a later job's input.
func listJobs(library *source.Library, inputs []string, out string) ([]job, error) {
	var jobs []job
	inputFor := map[string]string{} // by the output's name in lower case, since some file systems ignore case
	for _, name := range inputs {
		sounds, err := listSounds(library, name, out) // The results of an earlier run are not converted again.
		if err != nil {
			return nil, err
		}
		for _, in := range sounds {
			subfolder := ""
			if in != name {
				subfolder, _ = filepath.Rel(library.Path(name), filepath.Dir(in))
			}
			path := filepath.Join(out, subfolder, wavName(in))
			if other, taken := inputFor[strings.ToLower(path)]; taken {
				return nil, fmt.Errorf("%s and %s would both be written to %s: convert them separately", other, in, path)
			}
			inputFor[strings.ToLower(path)] = in
			library.AddInput(library.Path(in))
			jobs = append(jobs, job{in, path})
		}
	}
	return jobs, nil
}

// wavName returns the file name for a converted sound: theme.wav for music/theme.ogg, rain.wav
// for @rain, and SAMPLES-13.wav for SAMPLES.HQR:13.
func wavName(name string) string {
	if name == source.Stdin {
		return "stdin.wav"
	}
	base := strings.TrimPrefix(name[strings.LastIndexAny(name, `/\`)+1:], "@")
	number := ""
	if colon := strings.LastIndex(base, ":"); colon >= 0 && !packfile.IsSound(base) {
		base, number = base[:colon], "-"+base[colon+1:]
	}
	return strings.TrimSuffix(base, filepath.Ext(base)) + number + ".wav"
}

type decodeCmd struct{ conversion }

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
