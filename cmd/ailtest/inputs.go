package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/wavfile"
)

type discFlag struct {
	Disc string `placeholder:"FILE" help:"The game's disc image or cue sheet, if it is not in the game's folder."`
}

// gameFlags say where to find the game's own effects, dialogue and music.
type gameFlags struct {
	Game string `placeholder:"DIR" help:"The game's folder, for its samples and music by number or name."`
	discFlag
}

func (g gameFlags) library(dir string) (*source.Library, error) {
	return source.NewLibrary(dir, g.Game, g.Disc)
}

// openArchive opens an archive that was named on the command line.
func (g gameFlags) openArchive(name string) (*source.Library, *source.Archive, error) {
	library, err := g.library(".")
	if err != nil {
		return nil, nil, err
	}
	archive, err := library.OpenArchive(name)
	return library, archive, err
}

// openLibrary returns a library for names that were given on the command line. If one of them
// is -, it first reads all of standard input into a temporary file, because sounds are read out
// of order. The caller must call done, which removes that file.
func (g gameFlags) openLibrary(a *app, names []string) (library *source.Library, done func(), err error) {
	library, err = g.library(".")
	if err != nil || !slices.Contains(names, source.Stdin) {
		return library, func() {}, err
	}
	if _, isTerminal := terminal(a.in); isTerminal {
		return nil, nil, errors.New("- means standard input, but nothing is piped into it")
	}
	file, err := os.CreateTemp("", "ailtest-")
	if err != nil {
		return nil, nil, err
	}
	done = func() {
		file.Close()
		os.Remove(file.Name())
	}
	size, err := interruptible(a.ctx, func() (int64, error) { return io.Copy(file, io.LimitReader(a.in, wavfile.MaxData+1)) })
	if size > wavfile.MaxData {
		err = errors.New("it is over the limit of 4 GiB")
	}
	if err != nil {
		done()
		return nil, nil, fmt.Errorf("cannot read standard input: %w", err)
	}
	library.UseStdin(io.NewSectionReader(file, 0, size))
	return library, done, nil
}

// soundExtensions tell the sounds in a folder from its other files. They include common formats
// that ailtest cannot read, so that such a file gets an error instead of being passed over.
var soundExtensions = strings.Fields(".wav .wave .rf64 .voc .ogg .oga .opus .flac .mp3 .m4a .aac .aif .aiff .wma")

func hasSoundExtension(name string) bool {
	return slices.Contains(soundExtensions, strings.ToLower(filepath.Ext(name)))
}

// isHidden reports whether a file is hidden, like the ._NAME.wav files that macOS leaves beside sounds.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
