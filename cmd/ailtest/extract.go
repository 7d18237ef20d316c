package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
)

type extractCmd struct {
	From   string `arg:"" name:"game-or-archive" help:"The game's folder or disc image, or SAMPLES.HQR or a VOX archive."`
	Folder string `arg:"" optional:"" help:"The folder to write to. It is created if it does not exist."`
	Parts  bool   `help:"Write each part of a line of dialogue as it is stored, as in 0005.2.wav, instead of joining the parts."`
	forceFlag
	gameFlags
}

func (extractCmd) Help() string {
	return `A whole game becomes a sound pack to start from, with the folders samples, vox and music. Each entry of an archive becomes a file that is named by its number, such as 0013.wav, in the format that the archive holds. A line of dialogue in several parts becomes one PCM WAV file.

Examples:

	ailtest extract ~/games/lba2 originals
	ailtest extract SAMPLES.HQR effects
	ailtest extract --game ~/games/lba2 EN_000 dialogue
	ailtest extract LBA2.GOG/LBA2/SAMPLES.HQR effects`
}

func (c extractCmd) Run(a *app) error {
	isGame := source.ArchiveKind(c.From) == 0
	if isGame && c.Folder == "" && c.Game+c.Disc != "" {
		c.Folder = c.From // The flags name the game, so the only name is the output.
	} else if isGame {
		c.Game = c.From
	}
	if c.Folder == "" || c.Folder == output.Stdout {
		return errors.New("extract writes many files: give the name of a folder for them")
	}
	if err := c.openLibrary(a, "."); err != nil && c.Game == c.From {
		return fmt.Errorf("%s is not the name of an archive, which ends in .HQR or .VOX, or of a game: %w", c.From, err)
	} else if err != nil {
		return err
	}
	e := &extractor{app: a, extractCmd: c, files: c.newBatch(a)}
	defer e.files.Discard()
	var origin string
	var damaged error
	if isGame {
		origin, damaged = e.extractGame()
	} else {
		origin, damaged = e.extractArchive(e.library.OpenArchive, c.From, c.Folder)
	}
	if err := cmp.Or(a.ctx.Err(), e.writeErr); err != nil || e.sounds == 0 {
		return cmp.Or(err, damaged, fmt.Errorf("%s holds none of the game's sounds", origin))
	}
	return cmp.Or(a.commit(e.files, fmt.Sprintf("%s: %s from %s", c.Folder, text.Count(e.sounds, "sound"), origin)), damaged)
}

// An extractor writes files. A damaged sound is reported at the end, and does not keep the others from being extracted,
// but after a file that cannot be written none is kept.
type extractor struct {
	*app
	extractCmd
	files    *output.Batch
	sounds   int   // how many have been written
	writeErr error // the first error in writing
}

// extractGame writes all the game's sounds as a sound pack. It returns the game's folder, and the errors of the damaged sounds.
func (e *extractor) extractGame() (origin string, damaged error) {
	game, err := e.library.Game()
	if err != nil || !game.Found {
		return "", cmp.Or(err, fmt.Errorf("%s: %w", cmp.Or(e.Game, e.Disc), install.ErrNoGame))
	}
	_, damaged = e.extractArchive(e.library.OpenGameArchive, source.EffectsArchive, filepath.Join(e.Folder, packfile.Effects))
	for _, name := range game.List("VOX") {
		if bank, isBank := strings.CutSuffix(strings.ToUpper(name), ".VOX"); isBank && !packfile.IsHidden(name) && filepath.Base(name) == name {
			_, err := e.extractArchive(e.library.OpenGameArchive, "VOX/"+name, filepath.Join(e.Folder, packfile.Dialogue, bank))
			damaged = errors.Join(damaged, err)
		}
	}
	var missing []string
	names := install.Names()
	_, err = e.tryEach(len(names), func(i int) error {
		music, err := e.library.FindMusic(game.MusicPath(names[i]))
		if errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, names[i])
			return nil
		} else if err != nil {
			return err
		}
		defer music.Close()
		e.write(filepath.Join(e.Folder, packfile.Music, names[i]+music.Content.Ext), music.Content)
		e.sounds++
		return nil
	})
	if missing != nil {
		e.warn("the game has no %s: ailtest doctor says why", strings.Join(missing, ", "))
	}
	return game.Dir, errors.Join(damaged, err)
}

// extractArchive writes every entry into dir. It returns where the archive is, and the errors of the damaged entries.
func (e *extractor) extractArchive(open func(string) (*source.Archive, error), name, dir string) (origin string, damaged error) {
	archive, err := open(name)
	if err != nil {
		return "", err
	}
	defer archive.Close()
	_, damaged = e.tryEach(archive.Len(), func(index int) error {
		if archive.Sharing(index) == nil || e.writeErr != nil {
			return nil
		}
		parts, err := archive.Parts(index)
		if err != nil {
			return err
		}
		for _, file := range extractEntry(index, parts, e.Parts) {
			if file.notSound != nil {
				e.warn("%s is written as it is, to %s: %v", archive.EntryOrigin(index), file.name, file.notSound)
			}
			e.write(filepath.Join(dir, file.name), bytes.NewReader(file.data))
		}
		e.sounds++
		return nil
	})
	return archive.Origin, damaged
}

// write adds a file, unless an earlier one has failed.
func (e *extractor) write(path string, content io.WriterTo) {
	if e.writeErr == nil {
		e.writeErr = e.files.Add(path, content)
	}
}

// An extractedFile is an entry of an archive, or one part of it, as extract writes it.
type extractedFile struct {
	name     string
	data     []byte
	notSound error // why the data cannot be played, or nil
}

// rawExtension ends the name of an extracted file that is not a sound.
const rawExtension = ".bin"

// extractEntry returns the files for an entry. It joins several parts into one file, unless
// separate is set or they cannot be read as one sound.
func extractEntry(index int, parts [][]byte, separate bool) []extractedFile {
	if len(parts) == 1 {
		return []extractedFile{extractPart(index, 0, parts[0])}
	}
	if line, err := source.OpenParts(parts); err == nil && !separate && pcmSize(line) < sound.MaxSampleSize {
		joined := bytes.NewBuffer(make([]byte, 0, pcmSize(line)))
		if line.WritePCM(joined) == nil {
			return []extractedFile{{name: packfile.Name(index, 0, ".wav"), data: joined.Bytes()}}
		}
	}
	files := make([]extractedFile, len(parts))
	for i, part := range parts {
		files[i] = extractPart(index, i+1, part)
	}
	return files
}

// pcmSize returns the size of a sound as a WAV file of 16-bit PCM.
func pcmSize(s *source.Sound) int64 { return 44 + 2*s.Frames*int64(s.Channels) }

// extractPart returns a sound file with its proper first byte, where the game keeps a flag.
// Other programs do not recognise the file without it.
func extractPart(index, part int, data []byte) extractedFile {
	decoder, err := sound.OpenBytes(data)
	if err != nil {
		return extractedFile{packfile.Name(index, part, rawExtension), data, err}
	}
	for _, signature := range []string{"RIFF", "RF64", "Creative", "OggS", "fLaC", "ID3"} {
		if bytes.HasPrefix(data[1:], []byte(signature[1:])) {
			data = slices.Concat([]byte{signature[0]}, data[1:])
		}
	}
	return extractedFile{name: packfile.Name(index, part, decoder.Info().Extension()), data: data}
}
