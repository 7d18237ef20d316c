package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
)

type extractCmd struct {
	Archive string `arg:"" help:"SAMPLES.HQR or a VOX archive."`
	Folder  string `arg:"" help:"The folder to write to. It is created if it does not exist."`
	Parts   bool   `help:"Write each part of a line of dialogue as it is stored, as in 0005.2.wav, instead of joining the parts."`
	forceFlag
	gameFlags
}

func (extractCmd) Help() string {
	return `Each entry becomes a file that is named by its number, such as 0013.wav, in the format that the archive holds. A line of dialogue in several parts becomes one PCM WAV file. ailtest pack puts changed files back.

Examples:

	ailtest extract SAMPLES.HQR effects
	ailtest extract --game ~/games/lba2 EN_000 dialogue
	ailtest extract LBA2.GOG/LBA2/SAMPLES.HQR effects`
}

func (c extractCmd) Run(a *app) error {
	if c.Folder == "" || c.Folder == stdoutName {
		return errors.New("extract writes many files: give the name of a folder for them")
	}
	library, archive, err := c.openArchive(c.Archive)
	if err != nil {
		return err
	}
	defer archive.Close()
	e := &extractor{app: a, extractCmd: c, library: library}
	defer e.folder.Discard()
	damaged := e.extractArchive(archive, c.Folder)
	if err := cmp.Or(e.writeErr, a.ctx.Err()); err != nil {
		return err
	}
	if err := e.folder.Commit(); err != nil {
		return err
	}
	a.printf("wrote %s: %s from %s", c.Folder, text.Count(e.sounds, "sound"), archive.Origin)
	return damaged
}

// An extractor writes files. A damaged sound is reported at the end, and does not keep the others from being extracted,
// but after a file that cannot be written none is kept.
type extractor struct {
	*app
	extractCmd
	library  *source.Library
	folder   output.Folder
	sounds   int   // how many have been written
	writeErr error // the first error in writing
}

// extractArchive writes every entry into dir, and returns the errors of those that are damaged.
func (e *extractor) extractArchive(archive *source.Archive, dir string) error {
	_, damaged := e.tryEach(archive.Len(), func(index int) error {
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
			e.writeErr = cmp.Or(e.writeErr, e.write(filepath.Join(dir, file.name), bytes.NewReader(file.data)))
		}
		e.sounds++
		return nil
	})
	return damaged
}

func (e *extractor) write(path string, content io.WriterTo) error {
	if err := checkNotInput(path, e.library); err != nil {
		return err
	}
	return e.folder.Add(path, e.Force, content)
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
	if line, err := source.OpenParts(parts); err == nil && !separate && 2*line.Frames*int64(line.Info().Channels) < sound.MaxSampleSize {
		var joined bytes.Buffer
		if line.Audio().WritePCM(&joined) == nil {
			return []extractedFile{{name: packfile.Name(index, 0, ".wav"), data: joined.Bytes()}}
		}
	}
	files := make([]extractedFile, len(parts))
	for i, part := range parts {
		files[i] = extractPart(index, i+1, part)
	}
	return files
}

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
