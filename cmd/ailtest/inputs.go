package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/packfile"
)

type discFlag struct {
	Disc string `placeholder:"FILE" help:"The game's disc image or cue sheet, if it is not in the game's folder."`
}

// gameFlags say where to find the game's own effects, dialogue and music.
type gameFlags struct {
	Game string `placeholder:"DIR" help:"The game's folder, for its samples and music by number or name."`
	discFlag
}

// openLibrary opens the app's library, for names that are relative to dir. If one of the given names is -, it reads all of
// standard input.
func (g gameFlags) openLibrary(a *app, dir string, names ...string) (err error) {
	if a.library, err = source.NewLibrary(dir, g.Game, g.Disc); err != nil {
		return err
	}
	a.closeAtEnd(a.library.Close)
	if !slices.Contains(names, source.Stdin) {
		return nil
	}
	if _, isTerminal := terminal(a.in); isTerminal {
		return errors.New("- means standard input, but nothing is piped into it")
	}
	if err := a.library.ReadStdin(a); err != nil {
		return fmt.Errorf("cannot read standard input: %w", err)
	}
	return nil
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
