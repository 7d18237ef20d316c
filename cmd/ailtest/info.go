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
	sounds  int           // the entries that can be played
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
	library, closeLibrary, err := c.openLibrary(a, c.Files)
	if err != nil {
		return err
	}
	defer closeLibrary()
	names, listErr := expandFolders(library, c.Files)
	reports := make([]fileReport, len(names))
	_, err = a.tryEach(len(reports), func(i int) error {
		reports[i].Name = names[i]
		err := a.examineFile(library, &reports[i])
		reports[i].Error = errorText(err)
		if !c.JSON && a.ctx.Err() == nil {
			a.printFile(reports[i])
		}
		return err
	})
	if c.JSON && a.ctx.Err() == nil {
		return errors.Join(listErr, err, a.printJSON(reports))
	}
	return errors.Join(listErr, err)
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
		return a.examineDisc(library, report, d)
	}
	var err error
	report.Sound, err = a.examineSound(library.Open(name))
	if report.Sound != nil {
		report.Origin = report.Sound.origin
	} else if slices.Contains(discExtensions, strings.ToLower(path.Ext(name))) {
		return discErr
	}
	return err
}

// examineSound takes the results of opening a sound. It describes the sound, measures it and closes it.
func (a *app) examineSound(sound *source.Sound, err error) (*soundFormat, error) {
	if err != nil {
		return nil, err
	}
	defer sound.Close()
	level, err := sound.Audio().Watch(func(int64) error { return a.ctx.Err() }).Level()
	if err != nil {
		return nil, err
	}
	format := describe(sound)
	format.Level, format.Note = &level, sound.Info().QuietCause
	return format, nil
}

func (a *app) examineArchive(library *source.Library, report *fileReport) error {
	archive, err := library.OpenArchive(report.Name)
	if err != nil {
		return err
	}
	defer archive.Close()
	contents := &archiveReport{Entries: []entryReport{}}
	report.Origin, report.Archive = archive.Origin, contents
	byFirst := map[int]entryReport{} // so that a sound that many entries share is read once
	failed, _ := a.tryEach(archive.Len(), func(index int) error {
		sharing := archive.Sharing(index)
		if sharing == nil {
			contents.Absent++
			return nil
		}
		if index == sharing[0] {
			sound, err := a.examineSound(archive.Open(index))
			// Unwrapping drops the entry's name, which the report gives already.
			byFirst[index] = entryReport{Sound: sound, Error: errorText(errors.Unwrap(err)), RunsOn: archive.RunsOn(index)}
		}
		entry := byFirst[sharing[0]]
		entry.Number = index
		if other := slices.IndexFunc(sharing, func(i int) bool { return i != index }); other >= 0 {
			entry.SameAs = &sharing[other]
		}
		contents.Entries = append(contents.Entries, entry)
		if entry.Sound == nil {
			return errors.New(entry.Error)
		}
		return nil
	})
	contents.sounds = len(contents.Entries) - failed
	if failed > 0 {
		return fmt.Errorf("%s: %d of its entries cannot be played", report.Name, failed)
	}
	return nil
}

func (a *app) examineDisc(library *source.Library, report *fileReport, d *disc.Disc) error {
	contents := &discReport{Sheet: d.Sheet, SheetError: errorText(d.SheetErr)}
	report.Disc = contents
	_, err := a.tryEach(len(d.Tracks), func(i int) (err error) {
		track := d.Tracks[i]
		var sound *soundFormat
		if track.IsAudio() {
			sound, err = a.examineSound(library.Open(fmt.Sprint(report.Name, ":", track.Number)))
		}
		contents.Tracks = append(contents.Tracks, trackReport{entryReport{Number: track.Number, Sound: sound, Error: errorText(err)}, track.Mode, track.File})
		return err
	})
	if d.Image == "" {
		return err
	}
	return errors.Join(err, examineImage(contents, d))
}

// examineImage adds the image, and the files in it that may hold sound, to the report.
func examineImage(report *discReport, d *disc.Disc) error {
	report.Image, report.Label, report.SectorSize = d.Image, d.Label, d.SectorSize
	const maxNames = 100_000 // In a damaged image a folder may hold itself, and the walk would never end.
	names := 0
	return fs.WalkDir(d, ".", func(name string, _ fs.DirEntry, err error) error {
		names++
		if names > maxNames {
			err = fmt.Errorf("it has more than %d names", maxNames)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", d.Image, err)
		}
		name = strings.ToUpper(name)
		if path.Base(name) == "SAMPLES.HQR" || path.Ext(name) == ".VOX" || packfile.IsSound(name) {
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
		for _, entry := range report.Archive.Entries {
			a.printf("%6d  %s", entry.Number, entry.summary())
		}
		a.printf("%s, %d absent", text.Count(report.Archive.sounds, "sound"), report.Archive.Absent)
	case report.Disc != nil:
		a.printf("%s: a disc, whose audio tracks are named %[1]s:N", report.Name)
		a.printTable("  ", report.Disc.table())
	}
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
