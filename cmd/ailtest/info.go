package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type infoCmd struct {
	Files []string `arg:"" name:"file" help:"A sound, an HQR or VOX archive, a cue sheet or a disc image."`
	gameFlags
}

func (infoCmd) Help() string {
	return `Entries, tracks and files inside an image are listed by the names that play, decode and encode take.

Examples:

	ailtest info boom.wav theme.ogg
	ailtest info SAMPLES.HQR VOX/EN_000.VOX
	ailtest info LBA2.cue
	ailtest info LBA2.GOG/LBA2/SAMPLES.HQR`
}

func (c infoCmd) Run(a *app) error {
	library, err := c.library(".")
	if err != nil {
		return err
	}
	var errs []error
	for _, name := range c.Files {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		errs = append(errs, a.info(library, name))
	}
	return errors.Join(errs...)
}

func (a *app) info(library *source.Library, name string) error {
	if source.ArchiveKind(name) != 0 {
		return a.archiveInfo(library, name)
	}
	d, discErr := library.OpenDisc(library.Path(name))
	if discErr == nil {
		return a.discInfo(library, name, d)
	}
	sound, frames, err := measure(library.Open(name))
	if err != nil && slices.Contains([]string{".cue", ".dat", ".iso", ".bin", ".img", ".gog"}, strings.ToLower(path.Ext(name))) {
		return discErr
	} else if err != nil {
		return err
	}
	a.printf("%s: %s", sound.Origin, describe(sound, frames))
	return sound.Close()
}

// summary describes a sound that has just been opened, and closes it.
func summary(sound *source.Sound, err error) (string, error) {
	sound, frames, err := measure(sound, err)
	if err != nil {
		return err.Error(), err
	}
	return describe(sound, frames), sound.Close()
}

func (a *app) archiveInfo(library *source.Library, name string) error {
	entries, err := library.OpenArchive(name)
	if err != nil {
		return err
	}
	defer entries.Close()
	a.printf("%s: an archive, whose entries go by %s:N", entries.Origin, name)
	absent, bad := 0, 0
	for i := range entries.Len() {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		line, err := summary(entries.Open(i))
		if errors.Is(err, hqr.ErrAbsent) {
			absent++
			continue
		} else if err != nil {
			line = errors.Unwrap(err).Error()
			bad++
		}
		a.printf("%6d  %s", i, line)
	}
	a.printf("%s, %d absent", text.Count(entries.Len()-absent-bad, "sound"), absent)
	if bad > 0 {
		return fmt.Errorf("%s: %d of its entries cannot be played", name, bad)
	}
	return nil
}

func (a *app) discInfo(library *source.Library, name string, d *disc.Disc) error {
	a.printf("%s: a disc, whose audio tracks go by %[1]s:N", name)
	var t text.Table
	var errs []error
	if d.SheetErr != nil {
		t.Add("cue sheet", d.SheetErr)
	} else {
		t.Add("cue sheet", d.Sheet)
	}
	for _, track := range d.Tracks {
		about := "data, " + track.Mode
		if track.IsAudio() {
			var err error
			about, err = summary(library.Open(fmt.Sprint(name, ":", track.Number)))
			errs = append(errs, err)
		}
		t.Add(fmt.Sprint("track ", track.Number), fmt.Sprintf("%s, in %s", about, cmp.Or(track.File, "a file that is missing")))
	}
	if d.Image != "" {
		errs = append(errs, listImage(&t, d))
	}
	a.printTable("  ", t)
	return errors.Join(errs...)
}

// listImage adds the files that may hold sound.
func listImage(t *text.Table, d *disc.Disc) error {
	const maxNames = 100_000 // a damaged image may have folders inside themselves
	volume, err := d.Mount()
	if err != nil {
		return err
	}
	defer volume.Close()
	t.Add("image", fmt.Sprintf("%s, labelled %q, in %d-byte sectors", d.Image, volume.Label, d.SectorSize))
	names := 0
	return fs.WalkDir(volume, ".", func(name string, _ fs.DirEntry, err error) error {
		if names++; names > maxNames {
			err = fmt.Errorf("it has more than %d names", maxNames)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", d.Image, err)
		}
		name = strings.ToUpper(name)
		if path.Base(name) == "SAMPLES.HQR" || slices.Contains([]string{".WAV", ".VOC", ".OGG", ".VOX"}, path.Ext(name)) {
			t.Add("holds", d.Image+"/"+name)
		}
		return nil
	})
}
