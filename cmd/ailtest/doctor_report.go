package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/soundpack"
)

// A doctorReport is everything that doctor finds out. It is printed as text or as JSON.
type doctorReport struct {
	Version  string        `json:"version"`
	Device   deviceReport  `json:"device"`
	Game     gameReport    `json:"game"`
	Music    []pieceReport `json:"music"`
	Unused   []string      `json:"unused_music,omitempty"`
	Packs    []packReport  `json:"packs"`
	Problems []problem     `json:"problems"`
	packSet  *soundpack.Set
}

type deviceReport struct {
	Backend   string `json:"backend,omitempty"`
	Name      string `json:"name,omitempty"`
	DelayMS   int64  `json:"delay_ms"`
	Underruns int64  `json:"underruns"`
	Error     string `json:"error,omitempty"`
	summary   string // the same facts, as a line of the text report
}

type gameReport struct {
	Folder       string `json:"folder"` // where the data is, which may be below the folder that the user gave
	Found        bool   `json:"found"`
	Release      string `json:"release,omitempty"`
	Image        string `json:"image,omitempty"`
	Sheet        string `json:"sheet,omitempty"`
	SheetError   string `json:"sheet_error,omitempty"`
	DiscError    string `json:"disc_error,omitempty"` // why there is no disc, or what could not be read
	Tracks       int    `json:"tracks,omitempty"`
	Effects      string `json:"effects,omitempty"`
	EffectsError string `json:"effects_error,omitempty"`
}

type pieceReport struct {
	Number  int     `json:"number"`
	Name    string  `json:"name"`
	Plays   bool    `json:"plays"`
	Seconds float64 `json:"seconds,omitempty"`
	Origin  string  `json:"origin,omitempty"`
	Skipped string  `json:"skipped,omitempty"` // the damaged sources that were passed over
	Cause   string  `json:"cause,omitempty"`   // why it does not play
}

type problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

func (r *doctorReport) addProblem(what, fix string) {
	r.Problems = append(r.Problems, problem{what, fix})
}

// err sums up the problems in one line, or returns nil if there are none.
func (r *doctorReport) err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	var problems []string
	for _, p := range r.Problems {
		problems = append(problems, p.Problem)
	}
	return errors.New(strings.Join(problems, "; "))
}

func (r *doctorReport) print(a *app) {
	printLine(a, "Version", r.Version)
	printLine(a, "Sound", cmp.Or(r.Device.Error, r.Device.summary))
	if r.Game.Found {
		r.Game.print(a)
		r.printMusic(a)
		r.printPacks(a)
	} else {
		printLine(a, "Game", fmt.Sprintf("not in or below %s: there is no music, disc image or SAMPLES.HQR", r.Game.Folder))
		if r.Game.DiscError != "" {
			printLine(a, "Disc", r.Game.DiscError)
		}
		if !slices.ContainsFunc(r.Problems, func(p problem) bool { return p.Fix == findGameFix }) {
			printLine(a, "", "To check the music too, "+findGameFix+".")
		}
	}
	for _, p := range r.Problems {
		printLine(a, "Fix", p.Fix)
	}
}

func printLine(a *app, label, line string) { a.printf("%-9s%s", label, line) }

func (g gameReport) print(a *app) {
	printLine(a, "Game", g.Folder)
	printLine(a, "Release", g.Release)
	if disc := g.shorten(cmp.Or(g.Image, g.Sheet)); g.SheetError != "" {
		printLine(a, "Disc", disc+"; "+g.SheetError)
	} else if disc != "" {
		printLine(a, "Disc", fmt.Sprintf("%s, with %s in %s", disc, text.Count(g.Tracks, "track"), g.shorten(g.Sheet)))
	}
	printLine(a, "Effects", cmp.Or(g.EffectsError, g.shorten(g.Effects)))
}

// shorten drops the game's folder from the start of each path in an origin, such as "track 2 of /games/lba2/LBA2.DAT".
func (g gameReport) shorten(origin string) string {
	return strings.ReplaceAll(" "+origin, " "+g.Folder+string(filepath.Separator), " ")[1:]
}

// printMusic lists the pieces, and then explains each cause of silence once, however many pieces share it.
func (r *doctorReport) printMusic(a *app) {
	var causes []string
	a.println("")
	for _, piece := range r.Music {
		if piece.Plays {
			line := fmt.Sprintf("%7s  %s", formatSeconds(piece.Seconds), r.Game.shorten(piece.Origin))
			if piece.Skipped != "" {
				line += fmt.Sprintf(" (in place of %s)", piece.Skipped)
			}
			a.printf("%2d %-8s %s", piece.Number, piece.Name, line)
			continue
		}
		if !slices.Contains(causes, piece.Cause) {
			causes = append(causes, piece.Cause)
		}
		a.printf("%2d %-8s  SILENT  see (%d)", piece.Number, piece.Name, slices.Index(causes, piece.Cause)+1)
	}
	a.println("")
	for i, cause := range causes {
		printLine(a, fmt.Sprintf("(%d)", i+1), cause)
	}
	if r.Unused != nil {
		printLine(a, "Unused", r.Game.shorten(strings.Join(r.Unused, ", "))+": another source wins, or the name is not one that is looked for")
	}
	if causes == nil {
		a.printf("All %d pieces of music will play. If you hear none, turn up the music in the game's options.", len(r.Music))
	}
}
