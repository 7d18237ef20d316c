package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/packfile"
)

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
