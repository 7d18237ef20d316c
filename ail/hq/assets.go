package hq

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
)

// Assets is where a [Layer] gets the game's sounds. [Install] reads them from an installed game,
// and [Memory] holds stand-ins for tests.
type Assets interface {
	// Effect returns the sound file of an effect. It is called for every play, so it should cache.
	Effect(number int) ([]byte, error)
	// Dialogue returns the sound files that make up a line, in order.
	Dialogue(line Line) ([][]byte, error)
	// MusicPath returns what to give PlayStream for a piece of music.
	MusicPath(number int) (string, error)
}

// ErrMusicNumber means that the game has no music with that number.
var ErrMusicNumber = errors.New("the game's music is numbered from 0 to 24")

// maxPreloaded is the size of the largest SAMPLES.HQR that is read into memory when it is opened.
const maxPreloaded = 64 << 20

// An Install is the effects, dialogue and music of an installed game. It is safe for concurrent use.
type Install struct {
	game    *install.Game
	file    *install.File // SAMPLES.HQR
	archive *hqr.Reader

	mu      sync.Mutex     // It guards effects.
	effects map[int][]byte // The entries that have been unpacked.
}

// OpenInstall opens the game in dir: a Steam or GOG install, or a folder with a rip of the disc.
// The data may lie in a folder below dir, or inside the disc image. Fsys must be the FS of the
// System's [ail.Config]; nil means the operating system's files.
//
// It reads all of SAMPLES.HQR, so that no effect waits for the disk. Only if that file is over
// 64 MiB, or a part of it cannot be read, is each effect read when it is first played.
//
// The error wraps [fs.ErrNotExist] if the game or its SAMPLES.HQR is missing, and
// [hqr.ErrFormat] if that file is damaged.
func OpenInstall(fsys fs.FS, dir string) (*Install, error) {
	game, err := install.OpenGame(fsys, dir)
	if err != nil {
		return nil, err
	}
	file, archive, err := openArchive(game, "SAMPLES.HQR", hqr.HQR, maxPreloaded)
	if err != nil {
		return nil, err
	}
	return &Install{game: game, file: file, archive: archive, effects: map[int][]byte{}}, nil
}

// openArchive opens one of the game's archives. It reads the whole file now if that is at most preload bytes.
func openArchive(game *install.Game, name string, kind hqr.Kind, preload int64) (*install.File, *hqr.Reader, error) {
	file, err := game.OpenFile(name)
	if err != nil {
		return nil, nil, err
	}
	var content io.ReaderAt = file
	if file.Size() <= preload {
		data := make([]byte, file.Size())
		if _, err := io.ReadFull(file, data); err == nil {
			content = bytes.NewReader(data)
		}
	}
	archive, err := hqr.NewReader(content, file.Size(), kind)
	if err != nil {
		file.Close()
		return nil, nil, fmt.Errorf("%s: %w", file.Origin, err)
	}
	return file, archive, nil
}

// SoundPacks returns the folder where a player puts sound packs for this install, to give to
// the field of that name in [ail.Config]. The folder need not exist.
func (i *Install) SoundPacks() string {
	return filepath.ToSlash(filepath.Join(i.game.Dir, "soundpacks"))
}

// Close closes SAMPLES.HQR. Sounds that are playing go on.
func (i *Install) Close() error { return i.file.Close() }

// Effect unpacks an entry of SAMPLES.HQR the first time that it is asked for, and then keeps it.
// The error wraps an [*hqr.EntryError].
func (i *Install) Effect(number int) ([]byte, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if data, ok := i.effects[number]; ok {
		return data, nil
	}
	parts, err := i.archive.Entry(number)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", i.file.Origin, err)
	}
	i.effects[number] = parts[0]
	return parts[0], nil
}

// Dialogue reads a line from its archive in the game's VOX folder. The error wraps
// [fs.ErrNotExist] if there is no such archive, or else one of the errors of [hqr].
func (i *Install) Dialogue(line Line) ([][]byte, error) {
	file, archive, err := openArchive(i.game, "VOX/"+line.Bank+".VOX", hqr.VOX, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	parts, err := archive.Entry(line.Number)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Origin, err)
	}
	return parts, nil
}

// MusicPath returns the path by which the engine asks for a piece. The System finds the music
// from that, wherever the release keeps it. The error is [ErrMusicNumber].
func (i *Install) MusicPath(number int) (string, error) {
	names := install.Names()
	if number < 0 || number >= len(names) {
		return "", ErrMusicNumber
	}
	return i.game.MusicPath(names[number]), nil
}

// Memory is [Assets] that need no game data. A sound that it lacks gives [hqr.ErrAbsent].
type Memory struct {
	// Effects has a sound file for each number, and Lines the parts of each line.
	Effects map[int][]byte
	Lines   map[Line][][]byte
	// Music has a path for each number, which the System looks for in the FS of its [ail.Config].
	Music map[int]string
}

// Effect returns m.Effects[number].
func (m Memory) Effect(number int) ([]byte, error) { return lookUp(m.Effects, number) }

// Dialogue returns m.Lines[line].
func (m Memory) Dialogue(line Line) ([][]byte, error) { return lookUp(m.Lines, line) }

// MusicPath returns m.Music[number].
func (m Memory) MusicPath(number int) (string, error) { return lookUp(m.Music, number) }

func lookUp[K comparable, V any](sounds map[K]V, key K) (V, error) {
	value, ok := sounds[key]
	if !ok {
		return value, hqr.ErrAbsent
	}
	return value, nil
}
