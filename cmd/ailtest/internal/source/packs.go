package source

import (
	"fmt"
	"path/filepath"

	"github.com/goail/goail/ail/hqr"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/soundpack"
)

// PacksDir returns the path of the game's folder of sound packs, which need not exist, or "" if there is no game.
func (l *Library) PacksDir() string {
	if game, err := l.Game(); err == nil && game.Found {
		return filepath.Join(game.Dir, soundpack.FolderName)
	}
	return ""
}

// Replacement returns the paths of the files that the game plays in place of the sound that name means, if it has a
// pack for that. Report is told of each pack or file that cannot be used.
func (l *Library) Replacement(name string, report func(error)) (paths []string) {
	var parts []*install.Music
	if isMusicName(name) && !l.isFileName(name) {
		if music := l.loadPacks(report).Music(name); music != nil {
			parts = append(parts, music)
		}
	} else if s, err := l.find(name); err == nil && s.Close() == nil && s.archive != nil && l.isGameArchive(s.archive) {
		parts, _ = l.loadPacks(report).Sample(uint32(s.User), s.stored[0])
	}
	for _, part := range parts {
		paths = append(paths, part.Path)
		part.Close()
	}
	if err := checkAlike(parts); err != nil {
		report(fmt.Errorf("the original plays instead of %s: %w", paths[0], err))
		return nil
	}
	return paths
}

// isGameArchive reports whether an archive is the very one in which the game keeps its effects or dialogue.
func (l *Library) isGameArchive(a *Archive) bool {
	name := EffectsArchive
	if a.Kind() == hqr.VOX {
		name = "VOX/" + filepath.Base(a.name)
	}
	games, err := l.OpenGameArchive(name)
	return err == nil && games.Close() == nil && l.tree.Abs(games.Origin) == l.tree.Abs(a.Origin)
}

// OpenReplacement opens the files of a pack's sound as one sound.
func (l *Library) OpenReplacement(replacement *soundpack.Sound) (*Sound, error) {
	s := &Sound{Origin: filepath.Join(replacement.Dir, replacement.Files[0])}
	for _, name := range replacement.Files {
		file, err := l.OpenFile(filepath.Join(replacement.Dir, name))
		if err != nil {
			s.Close()
			return nil, err
		}
		s.files, s.closers = append(s.files, file.SectionReader), append(s.closers, file)
	}
	return opened(s, nil)
}

func (l *Library) loadPacks(report func(error)) *soundpack.Set {
	if dir := l.PacksDir(); l.packs == nil && dir != "" {
		l.packs = soundpack.Load(soundpack.Config{Finder: l.finder, Dir: dir, Report: report})
	}
	return l.packs
}
