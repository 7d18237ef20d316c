package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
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
	folder, err := output.CreateFolder(c.Folder, c.Force)
	if err != nil {
		return err
	}
	defer folder.Discard()

	// A damaged entry is reported at the end, and does not keep the others from being extracted.
	var damaged []error
	extracted := 0
	for index := range archive.Len() {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		a.countProgress(float64(index), archive.Len())
		parts, err := archive.Parts(index)
		if err != nil {
			if !errors.Is(err, hqr.ErrAbsent) {
				damaged = append(damaged, err)
			}
			continue
		}
		for _, file := range extractEntry(index, parts, c.Parts) {
			if file.notSound != nil {
				a.warn("%s is written as it is, to %s: %v", archive.EntryOrigin(index), file.name, file.notSound)
			}
			if err := checkNotInput(filepath.Join(c.Folder, file.name), library); err != nil {
				return err
			}
			if err := folder.Add(file.name, file.data); err != nil {
				return err
			}
		}
		extracted++
	}
	if err := folder.Commit(); err != nil {
		return err
	}
	a.printf("wrote %s: %s from %s", c.Folder, text.Count(extracted, "sound"), archive.Origin)
	return errors.Join(damaged...)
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
	stem := fmt.Sprintf("%04d", index)
	if len(parts) == 1 {
		return []extractedFile{extractPart(stem, parts[0])}
	}
	if !separate {
		if joined, ok := joinParts(parts); ok {
			return []extractedFile{{name: stem + ".wav", data: joined}}
		}
	}
	files := make([]extractedFile, len(parts))
	for i, part := range parts {
		files[i] = extractPart(fmt.Sprint(stem, ".", i+1), part)
	}
	return files
}

// joinParts returns the parts as one PCM WAV file, if they can be read as one sound of a sensible size.
func joinParts(parts [][]byte) (file []byte, ok bool) {
	line, err := source.OpenParts(parts)
	if err != nil {
		return nil, false
	}
	const headerSize = 44
	size := headerSize + 2*line.Frames*int64(line.Info().Channels)
	if size > sound.MaxSampleSize {
		return nil, false
	}
	joined := bytes.NewBuffer(make([]byte, 0, size))
	err = line.Audio().WritePCM(joined)
	return joined.Bytes(), err == nil
}

func extractPart(stem string, part []byte) extractedFile {
	file := restoreSignature(part)
	decoder, err := sound.OpenBytes(file)
	if err != nil {
		return extractedFile{stem + rawExtension, part, err}
	}
	extension := "." + strings.ToLower(decoder.Info().Container)
	switch {
	case decoder.Info().Codec == "Opus":
		extension = ".opus"
	case extension == ".rf64":
		extension = ".wav"
	}
	return extractedFile{name: stem + extension, data: file}
}

// restoreSignature returns a sound file with its proper first byte, where the game keeps a flag.
// Other programs do not recognise the file without it.
func restoreSignature(file []byte) []byte {
	for _, signature := range []string{"RIFF", "RF64", "Creative", "OggS", "fLaC", "ID3"} {
		if len(file) > 0 && file[0] != signature[0] && bytes.HasPrefix(file[1:], []byte(signature[1:])) {
			return slices.Concat([]byte{signature[0]}, file[1:])
		}
	}
	return file
}
