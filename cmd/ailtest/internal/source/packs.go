package source

import (
	"path/filepath"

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
	} else if s, err := l.find(name); err == nil && s.Close() == nil && s.inGame {
		parts, _ = l.loadPacks(report).Sample(uint32(s.User), s.stored[0])
	}
	for _, part := range parts {
		paths = append(paths, part.Path)
		part.Close()
	}
	return paths
}

func (l *Library) loadPacks(report func(error)) *soundpack.Set {
	if dir := l.PacksDir(); l.packs == nil && dir != "" {
		l.packs = soundpack.Load(soundpack.Config{Finder: l.finder, Dir: dir, Report: report})
	}
	return l.packs
}
