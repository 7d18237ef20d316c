package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/packfile"
	"github.com/goail/goail/internal/soundpack"
)

// levelTolerance is by how many dB a replacement may differ from its original before doctor says so.
const levelTolerance = 6

type packReport struct {
	Name string `json:"name"`
	// Replaces has the numbers of the effects under "samples", those of the lines under each bank, and the pieces under "music".
	Replaces map[string][]string `json:"replaces"`
	// Undubbed counts, for each bank in a language that the pack dubs, the lines that no pack replaces.
	Undubbed map[string]int `json:"undubbed"`
	Findings []*packFinding `json:"findings"`
}

// A packFinding is something that a modder should know about one file.
type packFinding struct {
	File string `json:"file"`
	Kind string `json:"kind"` // "unmatched", "overridden", "unplayable" or "level"
	Text string `json:"text"`
}

// A packExaminer compares the packs with the game.
type packExaminer struct {
	app     *app
	library *source.Library
	game    *install.Game
	set     *soundpack.Set
	archive func(name string) (*source.Archive, error) // It opens each archive once.
}

// examinePacks reports on the packs in dir.
func (r *doctorReport) examinePacks(a *app, library *source.Library, game *install.Game, dir string) {
	set := soundpack.Load(soundpack.Config{
		Finder: install.NewFinder(nil), Dir: cmp.Or(dir, filepath.Join(game.Dir, soundpack.FolderName)), GameDir: game.Dir,
		Report: func(err error) { r.addProblem("a sound pack is not used whole", err.Error()) },
	})
	if set == nil {
		return
	}
	r.packSet = set
	<-set.Indexed()
	opened := map[string]*source.Archive{}
	e := packExaminer{a, library, game, set, func(name string) (archive *source.Archive, err error) {
		if opened[name] == nil {
			opened[name], err = library.OpenGameArchive(name)
		}
		return opened[name], err
	}}
	for _, pack := range set.Packs {
		report := e.examine(pack)
		r.Packs = append(r.Packs, report)
		if slices.ContainsFunc(report.Findings, func(f *packFinding) bool { return f.Kind == "unplayable" }) {
			r.addProblem(fmt.Sprintf("the sound pack %q has files that will not play", pack.Name), "save those files again, as WAV, FLAC, Opus or Ogg Vorbis")
		}
	}
	for _, archive := range opened {
		if archive != nil {
			archive.Close()
		}
	}
}

// musicOpener returns a function that opens a piece of music as the game would: from a pack if it can.
func (r *doctorReport) musicOpener(library *source.Library) func(piece string) (*source.Sound, error) {
	return func(piece string) (*source.Sound, error) {
		if s := r.packSet.Find(soundpack.Key{Folder: packfile.Music, Name: piece}); s != nil {
			if music, err := library.Open(r.packSet.Path(s)); err == nil {
				return music, nil
			}
		}
		return library.OpenGameMusic(piece)
	}
}

func (e packExaminer) examine(pack *soundpack.Pack) packReport {
	report := packReport{Name: pack.Name, Replaces: map[string][]string{}, Undubbed: map[string]int{}, Findings: []*packFinding{}}
	for _, path := range pack.Unused {
		report.Findings = append(report.Findings, &packFinding{path, "unmatched", "matches nothing, by its name or its folder"})
	}
	// Decoding is the slow part, so it runs on all processors.
	var decoders sync.WaitGroup
	running := make(chan struct{}, runtime.GOMAXPROCS(0))
	languages := map[string]bool{}
	for _, s := range pack.Sounds {
		finding := &packFinding{File: e.set.Path(s)}
		report.Findings = append(report.Findings, finding)
		original, replacement := e.open(s, finding)
		if replacement == nil {
			continue
		}
		group, member := cmp.Or(s.Name, s.Folder), fmt.Sprint(s.Number)
		if s.Folder == packfile.Music {
			group, member = s.Folder, s.Name
		} else if s.Folder == packfile.Dialogue {
			languages[languageOf(s.Name)] = true
		}
		report.Replaces[group] = append(report.Replaces[group], member)
		running <- struct{}{}
		decoders.Go(func() { finding.compare(original, replacement); <-running })
	}
	decoders.Wait()
	report.Findings = slices.DeleteFunc(report.Findings, func(f *packFinding) bool { return f.Kind == "" })
	for _, name := range e.game.List("VOX") {
		if bank, isBank := strings.CutSuffix(strings.ToUpper(name), ".VOX"); isBank && languages[languageOf(bank)] {
			report.Undubbed[bank] = e.countUndubbed(bank)
		}
	}
	return report
}

// languageOf returns "EN" for the bank "EN_000".
func languageOf(bank string) string {
	language, _, _ := strings.Cut(bank, "_")
	return language
}

// open opens a replacement, and its original if that can be played. If the replacement will not be heard, it
// returns no sounds, and says why in finding.
func (e packExaminer) open(s *soundpack.Sound, finding *packFinding) (original, replacement *source.Sound) {
	if winner := e.set.Find(s.Key); winner != s {
		finding.Kind, finding.Text = "overridden", "is overridden by "+e.set.Path(winner)
		return nil, nil
	}
	if s.Folder == packfile.Music {
		original, _ = e.library.OpenGameMusic(s.Name) // A pack may supply a piece that the release lacks.
	} else {
		name, _ := s.Archive()
		archive, err := e.archive(name)
		if err == nil {
			original, err = archive.Open(s.Number)
		}
		if archive == nil || errors.Is(err, hqr.ErrAbsent) {
			finding.Kind, finding.Text = "unmatched", fmt.Sprintf("matches nothing: the game has no entry %d in %s", s.Number, name)
			return nil, nil
		}
	}
	replacement, err := e.openReplacement(s)
	if err != nil {
		finding.Kind, finding.Text = "unplayable", "will not play: "+err.Error()
		if original != nil {
			original.Close()
		}
		return nil, nil
	}
	return original, replacement
}

func (e packExaminer) openReplacement(s *soundpack.Sound) (*source.Sound, error) {
	if len(s.Files) == 1 {
		return e.library.Open(e.set.Path(s))
	}
	var parts [][]byte
	for _, name := range s.Files {
		var part bytes.Buffer
		if _, err := e.library.Export(e.app.ctx, filepath.Join(s.Dir, name), &part, sound.MaxSampleSize/int64(len(s.Files))); err != nil {
			return nil, err
		}
		parts = append(parts, part.Bytes())
	}
	return source.OpenParts(parts)
}

// compare decodes and closes both sounds, and notes a replacement that fails or has another level. The original may be nil.
func (f *packFinding) compare(original, replacement *source.Sound) {
	defer replacement.Close()
	level, err := replacement.Audio().Level()
	if err != nil {
		f.Kind, f.Text = "unplayable", "will not play: "+err.Error()
	}
	if original == nil {
		return
	}
	defer original.Close()
	was, originalErr := original.Audio().Level()
	if rise := level.RMS - was.RMS; err == nil && originalErr == nil && math.Abs(rise) > levelTolerance {
		f.Kind, f.Text = "level", fmt.Sprintf("is %.1f dB louder than the original", rise)
		if rise < 0 {
			f.Text = fmt.Sprintf("is %.1f dB quieter than the original", -rise)
		}
	}
}

// countUndubbed counts the lines of a bank that no pack replaces, under their own number or one that shares their data.
func (e packExaminer) countUndubbed(bank string) (count int) {
	archive, err := e.archive("VOX/" + bank + ".VOX")
	if err != nil {
		return 0
	}
	isDubbed := func(line int) bool {
		return e.set.Find(soundpack.Key{Folder: packfile.Dialogue, Name: bank, Number: line}) != nil
	}
	for line := range archive.Len() {
		if same := archive.Sharing(line); same != nil && !slices.ContainsFunc(same, isDubbed) {
			count++
		}
	}
	return count
}

func (r *doctorReport) printPacks(a *app) {
	const mostListed = 12
	for _, pack := range r.Packs {
		a.println("")
		printLine(a, "Pack", pack.Name)
		for _, group := range slices.Sorted(maps.Keys(pack.Replaces)) {
			members := pack.Replaces[group]
			list := strings.Join(members[:min(len(members), mostListed)], " ")
			if len(members) > mostListed {
				list += " ..."
			}
			printLine(a, "", fmt.Sprintf("replaces %s of %s: %s", text.Count(len(members), "sound"), group, list))
		}
		for _, bank := range slices.Sorted(maps.Keys(pack.Undubbed)) {
			printLine(a, "", fmt.Sprintf("%s has %s not yet dubbed", bank, text.Count(pack.Undubbed[bank], "line")))
		}
		for _, finding := range pack.Findings {
			printLine(a, "", r.Game.shorten(finding.File+" "+finding.Text))
		}
	}
}
