package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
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

// A job is one sound to convert.
type job struct{ in, out string }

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
		return c.convert(a, library, job{inputs[0], out}, write, func(audio convert.Audio, frames int64) {
			a.progress(mixer.Duration(frames, audio.Rate), mixer.Duration(audio.Frames, audio.Rate))
		})
	}
	// This catches "decode *.ogg", whose last name would otherwise be taken for the output.
	if _, err := os.Stat(out); !isFolder(out) && (err == nil || !namesFolder && looksLikeFile(out)) {
		return fmt.Errorf("with a folder or several sounds to read, the last name must be a folder to write to, and %s is not", out)
	}
	jobs, err := listJobs(library, inputs, out)
	if err != nil {
		return err
	}
	return c.convertAll(a, library, jobs, write)
}

// looksLikeFile reports whether name, which does not exist, is unlikely to be meant as a new folder.
func looksLikeFile(name string) bool {
	archiveOrEntry := source.ArchiveKind(name) != 0 || source.IsEntry(name)
	return name == stdoutName || hasSoundExtension(name) || archiveOrEntry && strings.ContainsAny(filepath.Base(name), ".:")
}

// convertAll goes on after a sound that fails, and returns the errors together.
func (c conversion) convertAll(a *app, library *source.Library, jobs []job, write wavWriter) error {
	var errs []error
	for done, job := range jobs {
		err := os.MkdirAll(filepath.Dir(job.out), 0o777)
		if err == nil {
			err = c.convert(a, library, job, write, func(audio convert.Audio, frames int64) {
				a.countProgress(float64(done)+float64(frames)/float64(audio.Frames), len(jobs))
			})
		}
		if a.ctx.Err() != nil {
			return a.ctx.Err()
		}
		if err != nil {
			errs = append(errs, err)
		}
	}
	a.printf("converted %d of %s", len(jobs)-len(errs), text.Count(len(jobs), "sound"))
	return errors.Join(errs...)
}

// convert does one job, and calls progress with the number of frames that it has read.
func (c conversion) convert(a *app, library *source.Library, job job, write wavWriter, progress func(audio convert.Audio, frames int64)) error {
	in, err := library.Open(job.in)
	if err != nil {
		return err
	}
	defer in.Close()

	writeTo := func(w io.Writer) (string, error) {
		a.printf("%s: %v", in.Origin, describe(in))
		original := in.Audio()
		audio := original.Watch(func(frames int64) error {
			progress(original, frames)
			return a.ctx.Err()
		})
		if c.Mono {
			audio = audio.Mono()
		} else if info := in.Info(); info.FileChannels > info.Channels {
			a.warn("its %d channels are mixed down to stereo", info.FileChannels)
		}
		return write(w, audio)
	}

	if job.out == stdoutName {
		stdout, err := a.takeStdout()
		if err != nil {
			return err
		}
		what, err := writeTo(stdout)
		if err := cmp.Or(err, stdout.Flush()); err != nil {
			return err
		}
		a.printf("wrote standard output: %s", what)
		return nil
	}
	file, err := c.createWAV(job.out, library)
	if err != nil {
		return err
	}
	defer file.Discard()
	what, err := writeTo(file)
	if err != nil {
		return err
	}
	return a.commit(file, job.out, what)
}

func isInputFolder(library *source.Library, name string) bool {
	return name != source.Stdin && !source.IsEntry(name) && !library.IsGameName(name) && isFolder(library.Path(name))
}

// listJobs gives each input a name in the folder out. It notes every input file before anything
// is written, so that one job's output cannot replace a later job's input.
func listJobs(library *source.Library, inputs []string, out string) ([]job, error) {
	var jobs []job
	for _, name := range inputs {
		if !isInputFolder(library, name) {
			jobs = append(jobs, job{name, filepath.Join(out, wavName(name))})
			continue
		}
		found, err := listFolderJobs(library.Path(name), out)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, found...)
	}
	inputFor := map[string]string{} // by the output's name in lower case, since some file systems ignore case
	for _, job := range jobs {
		library.Note(library.Path(job.in))
		key := strings.ToLower(job.out)
		if other, taken := inputFor[key]; taken {
			return nil, fmt.Errorf("%s and %s would both be written to %s: convert them separately", other, job.in, job.out)
		}
		inputFor[key] = job.in
	}
	return jobs, nil
}

// listFolderJobs returns a job for each sound file in and below dir. Out gets the same subfolders.
func listFolderJobs(dir, out string) ([]job, error) {
	outInfo, _ := os.Stat(out)
	var jobs []job
	root := dir + string(filepath.Separator) // With the separator, WalkDir follows dir if it is a link.
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return source.PathError(path, err)
		case path == root:
		case entry.IsDir():
			// The results of an earlier run are not converted again.
			if info, err := entry.Info(); isHidden(entry.Name()) || err == nil && os.SameFile(info, outInfo) {
				return fs.SkipDir
			}
		case hasSoundExtension(path) && !isHidden(entry.Name()):
			subfolder, err := filepath.Rel(dir, filepath.Dir(path))
			jobs = append(jobs, job{path, filepath.Join(out, subfolder, wavName(path))})
			return err
		}
		return nil
	})
	if err == nil && jobs == nil {
		err = fmt.Errorf("there are no sound files in %s", dir)
	}
	return jobs, err
}

// wavName returns the file name for a converted sound: theme.wav for music/theme.ogg, rain.wav
// for @rain, and SAMPLES-13.wav for SAMPLES.HQR:13.
func wavName(name string) string {
	if name == source.Stdin {
		return "stdin.wav"
	}
	base := strings.TrimPrefix(name[strings.LastIndexAny(name, `/\`)+1:], "@")
	number := ""
	if colon := strings.LastIndex(base, ":"); colon >= 0 && !hasSoundExtension(base) {
		base, number = base[:colon], "-"+base[colon+1:]
	}
	return strings.TrimSuffix(base, filepath.Ext(base)) + number + ".wav"
}

// describeOutput gives what a written file has besides its codec.
func describeOutput(audio convert.Audio) string {
	line := fmt.Sprintf("%d Hz, %s, %s", audio.Rate, channelsName(audio.Channels), text.Count(audio.Frames, "frame"))
	if audio.LoopEnd > 0 {
		line += fmt.Sprintf(", %v", loopPoints{audio.LoopStart, audio.LoopEnd})
	}
	return line
}
