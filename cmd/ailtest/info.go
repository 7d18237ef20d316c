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
	Files []string `arg:"" name:"file" help:"A sound, an HQR or VOX archive, a cue sheet or a disc image. - is a sound from standard input."`
	jsonFlag
	gameFlags
}

func (infoCmd) Help() string {
	return `Entries, tracks and files inside an image are listed by the names that play, decode and encode take.

Examples:

	ailtest info boom.wav theme.ogg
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
	library, closeLibrary, err := c.openLibrary(a, c.Files)
	if err != nil {
		return err
	}
	defer closeLibrary()
	var reports []fileReport
	var errs []error
	for _, name := range c.Files {
		report := fileReport{Name: name}
		err := a.examineFile(library, &report)
		if a.ctx.Err() != nil {
			return a.ctx.Err()
		}
		report.Error = errorText(err)
		reports = append(reports, report)
		errs = append(errs, err)
		if !c.JSON {
			a.printFile(report)
		}
	}
	if c.JSON {
		errs = append(errs, a.printJSON(reports))
	}
	return errors.Join(errs...)
}

// If a file with one of these extensions is neither a disc nor a sound, info says why it is not a disc.
// For any other file it says why it is not a sound.
var discExtensions = strings.Fields(".cue .dat .ins .ccd .iso .bin .img .mdf .mdx .gog")

// examineFile fills in as much of the report as it can, even when it returns an error.
func (a *app) examineFile(library *source.Library, report *fileReport) error {
	name := report.Name
	if source.ArchiveKind(name) != 0 {
		return a.examineArchive(library, report)
	}
	d, discErr := library.OpenDisc(library.Path(name))
	if discErr == nil {
		return examineDisc(library, report, d)
	}
	sound, err := library.Open(name)
	if err != nil && slices.Contains(discExtensions, strings.ToLower(path.Ext(name))) {
		return discErr
	}
	if err != nil {
		return err
	}
	report.Origin, report.Sound = sound.Origin, describe(sound)
	return sound.Close()
}

func (a *app) examineArchive(library *source.Library, report *fileReport) error {
	archive, err := library.OpenArchive(report.Name)
	if err != nil {
		return err
	}
	defer archive.Close()
	contents := &archiveReport{Entries: []entryReport{}}
	report.Origin, report.Archive = archive.Origin, contents
	bad := 0
	for index := range archive.Len() {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		switch sound, err := archive.Open(index); {
		case errors.Is(err, hqr.ErrAbsent):
			contents.Absent++
		case err != nil:
			// Unwrapping drops the entry's name, which the report gives already.
			contents.Entries = append(contents.Entries, entryReport{Number: index, Error: errors.Unwrap(err).Error()})
			bad++
		default:
			contents.Entries = append(contents.Entries, entryReport{Number: index, Sound: describe(sound)})
			sound.Close()
		}
	}
	if bad > 0 {
		return fmt.Errorf("%s: %d of its entries cannot be played", report.Name, bad)
	}
	return nil
}

func examineDisc(library *source.Library, report *fileReport, d *disc.Disc) error {
	contents := &discReport{Sheet: d.Sheet, SheetError: errorText(d.SheetErr)}
	report.Disc = contents
	var errs []error
	for _, track := range d.Tracks {
		line := trackReport{entryReport{Number: track.Number}, track.Mode, track.File}
		if track.IsAudio() {
			sound, err := library.Open(fmt.Sprint(report.Name, ":", track.Number))
			if err == nil {
				line.Sound = describe(sound)
				sound.Close()
			}
			line.Error = errorText(err)
			errs = append(errs, err)
		}
		contents.Tracks = append(contents.Tracks, line)
	}
	if d.Image != "" {
		errs = append(errs, examineImage(contents, d))
	}
	return errors.Join(errs...)
}

// examineImage adds the image, and the files in it that may hold sound, to the report.
func examineImage(report *discReport, d *disc.Disc) error {
	volume, err := d.Mount()
	if err != nil {
		return err
	}
	defer volume.Close()
	report.Image, report.Label, report.SectorSize = d.Image, volume.Label, d.SectorSize
	const maxNames = 100_000 // In a damaged image a folder may hold itself, and the walk would never end.
	names := 0
	return fs.WalkDir(volume, ".", func(name string, _ fs.DirEntry, err error) error {
		names++
		if names > maxNames {
			err = fmt.Errorf("it has more than %d names", maxNames)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", d.Image, err)
		}
		name = strings.ToUpper(name)
		if path.Base(name) == "SAMPLES.HQR" || path.Ext(name) == ".VOX" || hasSoundExtension(name) {
			report.Files = append(report.Files, d.Image+"/"+name)
		}
		return nil
	})
}

func (a *app) printFile(report fileReport) {
	switch {
	case report.Sound != nil:
		a.printf("%s: %v", report.Origin, report.Sound)
	case report.Archive != nil:
		a.printf("%s: an archive, whose entries are named %s:N", report.Origin, report.Name)
		sounds := 0
		for _, entry := range report.Archive.Entries {
			a.printf("%6d  %s", entry.Number, entry.summary())
			if entry.Sound != nil {
				sounds++
			}
		}
		a.printf("%s, %d absent", text.Count(sounds, "sound"), report.Archive.Absent)
	case report.Disc != nil:
		a.printf("%s: a disc, whose audio tracks are named %[1]s:N", report.Name)
		a.printTable("  ", report.Disc.table())
	}
}

// summary returns the sound's format, or the reason why it cannot be played, or "" for a data track.
func (e entryReport) summary() string {
	if e.Sound != nil {
		return e.Sound.String()
	}
	return e.Error
}

func (d *discReport) table() (table text.Table) {
	table.Add("cue sheet", cmp.Or(d.SheetError, d.Sheet))
	for _, track := range d.Tracks {
		about := cmp.Or(track.summary(), "data, "+track.Mode)
		table.Add(fmt.Sprint("track ", track.Number), about+", in "+cmp.Or(track.File, "a file that is missing"))
	}
	if d.Image != "" {
		table.Add("image", fmt.Sprintf("%s, labelled %q, in %d-byte sectors", d.Image, d.Label, d.SectorSize))
	}
	for _, file := range d.Files {
		table.Add("holds", file)
	}
	return table
}
