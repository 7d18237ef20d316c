package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/packfile"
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

// isInputFolder reports whether name means a folder of sounds, and not one of the game's sounds that has the same name.
func isInputFolder(library *source.Library, name string) bool {
	return name != source.Stdin && !source.IsEntry(name) && !library.IsGameName(name) && isFolder(library.Path(name))
}

// listSounds returns name or, if that is a folder, the sound files in and below it. It leaves out the subfolder skip.
func listSounds(library *source.Library, name, skip string) (sounds []string, err error) {
	if !isInputFolder(library, name) {
		return []string{name}, nil
	}
	skipped, _ := os.Stat(skip)
	root := library.Path(name) + string(filepath.Separator) // With the separator, WalkDir follows a root that is a link.
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return source.PathError(path, err)
		case path == root:
		case entry.IsDir():
			if info, err := entry.Info(); packfile.IsHidden(entry.Name()) || err == nil && os.SameFile(info, skipped) {
				return fs.SkipDir
			}
		case packfile.IsSound(path) && !packfile.IsHidden(entry.Name()):
			sounds = append(sounds, path)
		}
		return nil
	})
	if err == nil && sounds == nil {
		err = fmt.Errorf("there are no sound files in %s", name)
	}
	return sounds, err
}

// expandFolders returns names, with the sounds that [listSounds] finds in place of each folder. EN_000 stays the game's
// archive, if there is one, although extract may have made a folder of that name.
func expandFolders(library *source.Library, names []string) (all []string, err error) {
	for _, name := range names {
		if archive, err := library.OpenArchive(name); err == nil {
			archive.Close()
			all = append(all, name)
			continue
		}
		sounds, listErr := listSounds(library, name, "")
		all, err = append(all, sounds...), errors.Join(err, listErr)
	}
	return all, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
