package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
	"github.com/goail/goail/internal/soundpack"
)

// levelTolerance is by how many dB a replacement may differ from its original before doctor says so.
const levelTolerance = 6

// loadPacks lists the packs in dir, or in the game's own folder for them.
func (d *doctor) loadPacks(dir string) {
	d.packs = soundpack.Load(soundpack.Config{
		Finder: install.NewFinder(nil), Dir: cmp.Or(dir, filepath.Join(d.game.Dir, soundpack.FolderName)), GameDir: d.game.Dir,
		Report: func(err error) { d.addProblem("a sound pack is not used whole", err.Error()) },
	})
	_ = d.packs.Close(time.Minute) // Only its lists are needed, and not its index.
}

// openMusic opens a piece of music as the game would: from a pack if it can.
func (d *doctor) openMusic(piece string) (*source.Sound, error) {
	key := soundpack.Key{Folder: packfile.Music, Name: piece}
	if s := d.packs.Find(key); s != nil {
		if music, err := d.library.OpenReplacement(s); err == nil {
			return music, nil
		}
	}
	return d.library.OpenOriginal(key)
}

func (d *doctor) examinePacks() {
	for i := 0; d.packs != nil && i < len(d.packs.Packs); i++ {
		report := d.examinePack(d.packs.Packs[i])
		if d.ctx.Err() != nil {
			return
		}
		d.Packs = append(d.Packs, report)
		d.printPack(report)
		if slices.ContainsFunc(report.Findings, func(f packFinding) bool { return f.Kind == "unplayable" }) {
			d.addProblem(fmt.Sprintf("the sound pack %q has files that will not play", report.Name), "save those files again, as WAV, FLAC, Opus or Ogg Vorbis")
		}
	}
}

func (d *doctor) examinePack(pack *soundpack.Pack) packReport {
	report := packReport{Name: pack.Name, Replaces: map[string][]string{}, Undubbed: map[string]int{}, Findings: []packFinding{}}
	for _, path := range pack.Unused {
		report.Findings = append(report.Findings, packFinding{path, "unmatched", "matches nothing, by its name or its folder"})
	}
	// A full dub is hours of sound, so it is decoded on all processors.
	findings := make([]packFinding, len(pack.Sounds))
	var decoders sync.WaitGroup
	running := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := 0; i < len(findings) && d.ctx.Err() == nil; i++ {
		running <- struct{}{}
		decoders.Go(func() {
			findings[i].File = d.packs.Path(pack.Sounds[i])
			findings[i].Kind, findings[i].Text = d.compare(pack.Sounds[i])
			<-running
		})
	}
	decoders.Wait()
	languages := map[string]bool{}
	for i, s := range pack.Sounds {
		if findings[i].Kind != "" {
			report.Findings = append(report.Findings, findings[i])
		}
		switch {
		case findings[i].Kind != "" && findings[i].Kind != "level": // It will not be heard.
		case s.Folder == packfile.Music:
			report.Replaces[s.Folder] = append(report.Replaces[s.Folder], s.Name)
		default:
			group := cmp.Or(s.Name, s.Folder)
			report.Replaces[group] = append(report.Replaces[group], fmt.Sprint(s.Number))
			languages[languageOf(group)] = true
		}
	}
	for _, name := range d.game.List("VOX") {
		if bank, isBank := strings.CutSuffix(strings.ToUpper(name), ".VOX"); isBank && languages[languageOf(bank)] {
			report.Undubbed[bank] = d.countUndubbed(bank)
		}
	}
	return report
}

// languageOf returns "EN" for the bank "EN_000".
func languageOf(bank string) string {
	language, _, _ := strings.Cut(bank, "_")
	return language
}

// compare decodes a replacement and its original. It returns the kind and the text of a [packFinding], or nothing if all is well.
func (d *doctor) compare(s *soundpack.Sound) (kind, finding string) {
	if winner := d.packs.Find(s.Key); winner != s {
		return "overridden", "is overridden by " + d.packs.Path(winner)
	}
	original, err := d.measure(d.library.OpenOriginal(s.Key))
	// A pack may supply a piece of music that the release lacks.
	if s.Folder != packfile.Music && (errors.Is(err, hqr.ErrAbsent) || errors.Is(err, fs.ErrNotExist)) {
		archive, _ := s.Archive()
		return "unmatched", fmt.Sprintf("matches nothing: the game has no entry %d in %s", s.Number, archive)
	}
	replacement, err := d.measure(d.library.OpenReplacement(s))
	if err != nil {
		return "unplayable", "will not play: " + strings.TrimPrefix(err.Error(), d.packs.Path(s)+": ")
	} else if original == nil {
		return "", ""
	}
	switch rise := replacement.RMS - original.RMS; {
	case rise > levelTolerance:
		return "level", fmt.Sprintf("is %.1f dB louder than the original", rise)
	case rise < -levelTolerance:
		return "level", fmt.Sprintf("is %.1f dB quieter than the original", -rise)
	}
	return "", ""
}

// countUndubbed counts the lines of a bank that no pack replaces, under their own number or one that shares their data.
func (d *doctor) countUndubbed(bank string) (count int) {
	archive, err := d.library.OpenGameArchive("VOX/" + bank + ".VOX")
	if err != nil {
		return 0
	}
	defer archive.Close()
	isDubbed := func(line int) bool {
		return d.packs.Find(soundpack.Key{Folder: packfile.Dialogue, Name: bank, Number: line}) != nil
	}
	for line := range archive.Len() {
		if same := archive.Sharing(line); same != nil && !slices.ContainsFunc(same, isDubbed) {
			count++
		}
	}
	return count
}

func (d *doctor) printPack(pack packReport) {
	const mostListed = 12
	d.println("")
	d.line("Pack", pack.Name)
	for _, group := range slices.Sorted(maps.Keys(pack.Replaces)) {
		members := pack.Replaces[group]
		list := strings.Join(members[:min(len(members), mostListed)], " ")
		if len(members) > mostListed {
			list += " ..."
		}
		d.line("", fmt.Sprintf("replaces %s of %s: %s", text.Count(len(members), "sound"), group, list))
	}
	for _, bank := range slices.Sorted(maps.Keys(pack.Undubbed)) {
		d.line("", fmt.Sprintf("%s has %s not yet dubbed", bank, text.Count(pack.Undubbed[bank], "line")))
	}
	for _, finding := range pack.Findings {
		d.line("", d.shorten(finding.File+" "+finding.Text))
	}
}
