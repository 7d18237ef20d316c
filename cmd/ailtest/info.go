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
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
)

type infoCmd struct {
	Files []string `arg:"" name:"file" help:"A sound, a folder of sounds, an HQR or VOX archive, a cue sheet or a disc image. - is a sound from standard input."`
	jsonFlag
	gameFlags
}

func (infoCmd) Help() string {
	return `Peak and level (RMS) are in dB below full scale. Entries, tracks and files inside an image are listed by the names that play, decode and encode take.

Examples:

	ailtest info boom.wav theme.ogg
	ailtest info soundpacks/mine
	ailtest info SAMPLES.HQR VOX/EN_000.VOX
	ailtest info LBA2.cue
	ailtest info --json LBA2.GOG/LBA2/SAMPLES.HQR`
}

// A fileReport is what info says about one name. At most one of Sound, Archive and Disc is set.
type fileReport struct {
	Name    string         `json:"name"`
	Origin  string         `json:"origin,omitempty"`
	Sound   *soundFormat   `json:"sound,omitempty"`
	Archive *archiveReport `json:"archive,omitempty"`
	Disc    *discReport    `json:"disc,omitempty"`
	Error   string         `json:"error,omitempty"`
}

type archiveReport struct {
	Entries []entryReport `json:"entries"` // without the absent ones
	Absent  int           `json:"absent"`
}

type entryReport struct {
	Number int          `json:"number"`
	Sound  *soundFormat `json:"sound,omitempty"`
	Error  string       `json:"error,omitempty"`
	SameAs *int         `json:"same_as,omitempty"` // the first other entry that has the same sound
	RunsOn bool         `json:"runs_on,omitempty"`
}

type discReport struct {
	Sheet      string        `json:"sheet,omitempty"`
	SheetError string        `json:"sheet_error,omitempty"`
	Tracks     []trackReport `json:"tracks,omitempty"`
	Image      string        `json:"image,omitempty"`
	Label      string        `json:"label,omitempty"`
	SectorSize int           `json:"sector_size,omitempty"`
	Files      []string      `json:"files,omitempty"` // those in the image that may hold sound
}

type trackReport struct {
	entryReport
	Mode string `json:"mode"`
	File string `json:"file,omitempty"`
}

func (c infoCmd) Run(a *app) error {
	if err := c.openLibrary(a, ".", c.Files...); err != nil {
		return err
	}
	names, listErr := expandFolders(a.library, c.Files)
	reports := make([]fileReport, len(names))
	return c.report(a, reports, func() error {
		_, err := a.tryEach(len(reports), func(i int) error {
			reports[i].Name = names[i]
			err := reports[i].examine(a)
			reports[i].Error = errorText(err)
			return err
		})
		return errors.Join(listErr, err)
	})
}

// If a file with one of these extensions is neither a disc nor a sound, info says why it is not a disc.
// For any other file it says why it is not a sound.
var discExtensions = strings.Fields(".cue .dat .ins .ccd .iso .bin .img .mdf .mdx .gog")

// examine fills in and prints as much of the report as it can, even when it returns an error.
func (r *fileReport) examine(a *app) (err error) {
	if source.ArchiveKind(r.Name) != 0 {
		return r.examineArchive(a)
	}
	d, discErr := a.library.OpenDisc(a.library.Path(r.Name))
	if discErr == nil {
		return r.examineDisc(a, d)
	}
	if r.Sound, err = a.measure(a.library.Open(r.Name)); err == nil {
		r.Origin = r.Sound.origin
		a.printf("%s: %v", r.Origin, r.Sound)
	} else if slices.Contains(discExtensions, strings.ToLower(path.Ext(r.Name))) {
		return discErr
	}
	return err
}

func (r *fileReport) examineArchive(a *app) error {
	archive, err := a.library.OpenArchive(r.Name)
	if err != nil {
		return err
	}
	defer archive.Close()
	r.Origin, r.Archive = archive.Origin, &archiveReport{Entries: []entryReport{}}
	a.printf("%s: an archive, whose entries are named %s:N", r.Origin, r.Name)
	byFirst := map[int]entryReport{} // so that a sound that many entries share is read once
	failed, _ := a.tryEach(archive.Len(), func(index int) error {
		sharing := archive.Sharing(index)
		if sharing == nil {
			r.Archive.Absent++
			return nil
		}
		if index == sharing[0] {
			sound, err := a.measure(archive.Open(index))
			// Unwrapping drops the entry's name, which the report gives already.
			byFirst[index] = entryReport{Sound: sound, Error: errorText(errors.Unwrap(err)), RunsOn: archive.RunsOn(index)}
		}
		entry := byFirst[sharing[0]]
		entry.Number = index
		if other := slices.IndexFunc(sharing, func(i int) bool { return i != index }); other >= 0 {
			entry.SameAs = &sharing[other]
		}
		r.Archive.Entries = append(r.Archive.Entries, entry)
		a.printf("%6d  %s", index, entry.summary())
		if entry.Sound == nil {
			return errors.New(entry.Error)
		}
		return nil
	})
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	a.printf("%s, %d absent", text.Count(len(r.Archive.Entries)-failed, "sound"), r.Archive.Absent)
	if failed > 0 {
		return fmt.Errorf("%s: %d of its entries cannot be played", r.Name, failed)
	}
	return nil
}

func (r *fileReport) examineDisc(a *app, d *disc.Disc) error {
	r.Disc = &discReport{Sheet: d.Sheet, SheetError: errorText(d.SheetErr)}
	a.printf("%s: a disc, whose audio tracks are named %[1]s:N", r.Name)
	a.printf("  cue sheet  %s", cmp.Or(r.Disc.SheetError, d.Sheet))
	_, tracksErr := a.tryEach(len(d.Tracks), func(i int) (err error) {
		track := trackReport{entryReport{Number: d.Tracks[i].Number}, d.Tracks[i].Mode, d.Tracks[i].File}
		if d.Tracks[i].IsAudio() {
			track.Sound, err = a.measure(a.library.Open(fmt.Sprint(r.Name, ":", track.Number)))
			track.Error = errorText(err)
		}
		r.Disc.Tracks = append(r.Disc.Tracks, track)
		a.printf("  track %-3d  %s, in %s", track.Number, cmp.Or(track.summary(), "data, "+track.Mode), cmp.Or(track.File, "a file that is missing"))
		return err
	})
	if d.Image == "" || a.ctx.Err() != nil {
		return tracksErr
	}
	r.Disc.Image, r.Disc.Label, r.Disc.SectorSize = d.Image, d.Label, d.SectorSize
	a.printf("  image      %s, labelled %q, in %d-byte sectors", d.Image, d.Label, d.SectorSize)
	const maxNames = 100_000 // In a damaged image a folder may hold itself, and the walk would never end.
	names := 0
	return errors.Join(tracksErr, fs.WalkDir(d, ".", func(name string, _ fs.DirEntry, err error) error {
		if names++; names > maxNames {
			err = fmt.Errorf("it has more than %d names", maxNames)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", d.Image, err)
		}
		name = strings.ToUpper(name)
		if path.Base(name) == "SAMPLES.HQR" || path.Ext(name) == ".VOX" || packfile.IsSound(name) {
			r.Disc.Files = append(r.Disc.Files, d.Image+"/"+name)
			a.printf("  holds      %s/%s", d.Image, name)
		}
		return nil
	}))
}

// summary returns the sound's format, or the reason why it cannot be played, or "" for a data track.
func (e entryReport) summary() string {
	line := e.Error
	if e.Sound != nil {
		line = e.Sound.String()
	}
	if e.SameAs != nil {
		line += fmt.Sprint("; shares its sound with ", *e.SameAs)
	}
	if e.RunsOn {
		line += "; runs on into the next line in the game, which ailtest pack mends"
	}
	return line
}
