package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A job is one sound to convert.
type job struct{ in, out string }

// isInputFolder reports whether name means a folder of sounds, and not one of the game's sounds that has the same name.
func isInputFolder(library *source.Library, name string) bool {
	return name != source.Stdin && !source.IsEntry(name) && !library.IsGameName(name) && isFolder(library.Path(name))
}

// listJobs gives each input a name in the folder out. It tells the library of every input file before anything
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
		library.AddInput(library.Path(job.in))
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
