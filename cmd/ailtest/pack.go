package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
)

type packCmd struct {
	Archive string `arg:"" help:"SAMPLES.HQR or a VOX archive. It is not changed."`
	Folder  string `arg:"" help:"The new sounds, each named by the number of its entry, as in 13.wav, 0013.flac or \"13 rain.ogg\"."`
	Out     string `arg:"" help:"The archive to write."`
	rateFlag
	forceFlag
	gameFlags
}

func (packCmd) Help() string {
	return `New sounds are converted to mono IMA ADPCM, which the engine's own backend plays too. Long dialogue is split into parts, and an effect that is too large for the engine is refused. Entries that shared a replaced sound get the new one, unless they have files of their own. Every other entry is copied unchanged, and so is one whose file is still as ailtest extract wrote it. Players who have goail need no new archive: see ailtest extract.

Examples:

	ailtest pack SAMPLES.HQR my-effects NEW.HQR
	ailtest pack --game ~/games/lba2 --rate 22050 EN_000 my-lines EN_000.VOX`
}

func (c packCmd) Run(a *app) error {
	if err := c.openLibrary(a, "."); err != nil {
		return err
	}
	archive, err := a.library.OpenArchive(c.Archive)
	if err != nil {
		return err
	}
	defer archive.Close()
	p := packer{a, archive, c.rateFlag}
	files, err := p.listFiles(a.library.Path(c.Folder))
	if err != nil {
		return err
	}
	if kind := source.ArchiveKind(c.Out); source.IsEntry(c.Out) || packfile.IsSound(c.Out) || kind != 0 && kind != archive.Kind() {
		return fmt.Errorf("cannot write %s: the output is an archive of the same kind as %s, and should be named like it", c.Out, c.Archive)
	}
	batch := c.newBatch(a)
	defer batch.Discard()
	out, err := batch.Create(c.Out)
	if err != nil {
		return err
	}

	changes, indexes := map[int][][]byte{}, slices.Sorted(maps.Keys(files))
	_, err = a.tryEach(len(indexes), func(i int) (err error) {
		changes[indexes[i]], err = p.convertEntry(indexes[i], files[indexes[i]])
		return err
	})
	maps.DeleteFunc(changes, func(_ int, parts [][]byte) bool { return parts == nil })
	if err != nil {
		return err
	}
	p.shareChanges(changes, files)
	replaced := len(changes)
	if archive.Kind() == hqr.VOX {
		p.checkDialogue(changes)
	}
	if len(files) == 0 && len(changes) == 0 {
		return fmt.Errorf("%s has no sound file that is named by the number of an entry, such as 13.wav", c.Folder)
	}
	if err := archive.Rewrite(out, changes); err != nil {
		return fmt.Errorf("cannot copy %s: %w", archive.Origin, err)
	}
	// The file may be about to replace one that the game needs, so it must survive a power cut.
	if err := out.Sync(); err != nil {
		return err
	}
	return a.commit(batch, fmt.Sprintf("%s: %s with %s replaced", c.Out, archive.Origin, text.Count(replaced, "sound")))
}

// A packer turns the files of a folder into the new entries of an archive.
type packer struct {
	*app
	archive *source.Archive
	rateFlag
}

// An entryFile is a file that is named after an entry.
type entryFile struct {
	path string
	part int // the part of a line of dialogue, counted from 1, or 0 for the whole entry
}

// listFiles returns the files in dir by the number of their entry, and warns of any others.
func (p packer) listFiles(dir string) (map[int][]entryFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, source.PathError(dir, err)
	}
	files := map[int][]entryFile{}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		index, part, isNumbered := packfile.Parse(name)
		switch {
		case packfile.IsHidden(name):
		case entry.IsDir() || !packfile.IsSound(name) && filepath.Ext(name) != rawExtension:
			p.warn("%s is skipped: it is not a sound file", path)
		case !isNumbered:
			p.warn("%s is skipped: its name does not start with the number of an entry, as in \"13 rain.ogg\"", path)
		default:
			files[index] = append(files[index], entryFile{path, part})
			p.library.AddInput(path)
		}
	}
	return files, nil
}

// shareChanges gives each new sound to the other entries that shared the old one, unless they have files of their own.
func (p packer) shareChanges(changes map[int][][]byte, files map[int][]entryFile) {
	for _, index := range slices.Sorted(maps.Keys(changes)) {
		for _, other := range p.archive.Sharing(index) {
			switch {
			case changes[other] != nil:
			case files[other] != nil:
				p.printf("%6d  keeps the sound that it shared with %d, because of %s", other, index, files[other][0].path)
			default:
				changes[other] = changes[index]
				p.printf("%6d  shares its sound with %d, and is replaced too", other, index)
			}
		}
	}
}

// checkDialogue warns of what the engine has no room for, and adds each line that runs on to changes, which mends it.
func (p packer) checkDialogue(changes map[int][][]byte) {
	isLarge := func(part []byte) bool { return len(part) > hqr.EngineLeastPartSize }
	if slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(changes))...), isLarge) {
		p.warn("some new parts fit a screen of 640x480, but smaller modes hold less, down to %d bytes", hqr.EngineLeastPartSize)
	}
	if p.archive.Len() > hqr.EngineLines {
		p.warn("%s has %d entries, and the engine has room for %d", p.archive.Origin, p.archive.Len(), hqr.EngineLines)
	}
	for index := range p.archive.Len() {
		if changes[index] != nil || !p.archive.RunsOn(index) {
			continue
		}
		if parts, err := p.archive.Parts(index); err == nil { // A line that cannot be unpacked is copied as it is.
			changes[index] = parts
			p.printf("%6d  ran on into the next line, and is mended", index)
		}
	}
}

// convertEntry returns an entry's new parts, or nil if its files are as extract wrote them.
func (p packer) convertEntry(index int, files []entryFile) (parts [][]byte, err error) {
	if index >= p.archive.Len() {
		return nil, fmt.Errorf("%s: there is no entry %d: those of %s are 0 to %d", files[0].path, index, p.archive.Origin, p.archive.Len()-1)
	}
	old, _ := p.archive.Parts(index) // An absent or damaged entry has no parts, and may be replaced.
	files, err = changedFiles(index, old, files)
	if err != nil {
		return nil, err
	}
	for i, file := range files {
		if file.part > 0 && p.archive.Kind() != hqr.VOX {
			return nil, fmt.Errorf("%s is named as a part of entry %d, but only dialogue has parts", file.path, index)
		}
		if file.part > 0 && i < len(old) && fileHolds(file.path, extractPart(index, file.part, old[i]).data) {
			parts = append(parts, old[i])
			continue
		}
		converted, err := p.convertFile(index, file.path)
		if err != nil {
			return nil, err
		}
		parts = append(parts, converted...)
	}
	return parts, nil
}

// changedFiles picks the files that replace an entry whose parts are old: either one file, or
// one for each part, in order. Files that are as extract wrote them are left out, so a new sound
// may simply be put beside the extracted one.
func changedFiles(index int, old [][]byte, files []entryFile) ([]entryFile, error) {
	areExtracted := func(files ...entryFile) bool {
		return old != nil && slices.EqualFunc(files, extractEntry(index, old, files[0].part > 0),
			func(file entryFile, extracted extractedFile) bool { return fileHolds(file.path, extracted.data) })
	}
	parts := slices.DeleteFunc(slices.Clone(files), func(file entryFile) bool { return file.part == 0 })
	slices.SortStableFunc(parts, func(a, b entryFile) int { return cmp.Compare(a.part, b.part) })
	for i, file := range parts {
		if file.part != i+1 {
			return nil, fmt.Errorf("%s: the parts of entry %d need one file each, numbered from 1 with none missing", file.path, index)
		}
	}
	changed := slices.DeleteFunc(files, func(file entryFile) bool { return file.part > 0 || areExtracted(file) })
	if len(parts) > 0 && !areExtracted(parts...) {
		changed = append(changed, parts...)
	}
	if len(changed) > 1 && changed[0].part == 0 {
		return nil, fmt.Errorf("%s and %s are both for entry %d: remove one of them", changed[0].path, changed[1].path, index)
	}
	return changed, nil
}

// fileHolds reports whether the file at path holds exactly data.
func fileHolds(path string, data []byte) bool {
	content := readSmallFile(path, len(data))
	return content != nil && bytes.Equal(content, data)
}

// readSmallFile returns the content of a regular file, or nil if it cannot be read or is over limit bytes.
func readSmallFile(path string, limit int) (content []byte) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= int64(limit) {
		content, _ = os.ReadFile(path)
	}
	return content
}

// convertFile returns the parts to store for one sound file, and reports on them.
func (p packer) convertFile(index int, path string) (parts [][]byte, err error) {
	in, err := p.library.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	audio := in.Watch(func(int64) error { return p.ctx.Err() })
	kind, rate := p.archive.Kind(), p.rateFor(audio)

	// Encoding a file that is already in the right format would only add noise.
	original := readSmallFile(path, convert.EngineLimit(kind))
	parts, how := [][]byte{convert.EngineFile(original)}, "stored as it is"
	if rate != audio.Rate || parts[0] == nil || len(parts[0]) > convert.EngineLimit(kind) {
		how = "converted"
		if parts, err = audio.ForArchive(kind, rate); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	} else if !bytes.Equal(parts[0], original) {
		how = "stored with a new header"
	}
	size := len(slices.Concat(parts...))
	if len(parts) > 1 {
		how += fmt.Sprintf(" and split into %d parts", len(parts))
	}
	p.printf("%6d  %s: %s, %s, %d Hz, %d bytes", index, path, how, text.Clock(in.Duration()), rate, size)
	if audio.LoopEnd > 0 {
		p.warn("%s has loop points, which the game ignores: it loops only whole sounds", path)
	}
	if kind == hqr.HQR && size > hqr.EngineEffectsSize/2 {
		p.warn("%s takes %d%% of the memory that the engine has for all the effects in use, so others may not play beside it",
			path, 100*size/hqr.EngineEffectsSize)
	}
	return parts, nil
}
