package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

type doctorCmd struct {
	Game string `arg:"" optional:"" name:"game-dir" help:"The game's folder. By default, this one."`
	discFlag
	deviceFlags
}

func (doctorCmd) Help() string {
	return `It opens the sound device, works out which release this is, and says where each of the 25 pieces of music will come from, or what would fix it. It fails if anything would be silent.

Examples:

	ailtest doctor ~/games/lba2
	ailtest doctor "C:\GOG Games\Little Big Adventure 2"
	ailtest doctor ~/games/lba2 --disc ~/rips/lba2.cue --backend sdl`
}

func (c doctorCmd) Run(a *app) error {
	library, err := source.NewLibrary(".", c.Game, c.Disc)
	if err != nil {
		return err
	}
	game, err := library.Game()
	if err != nil {
		return err
	}
	e := &examination{app: a, library: library, game: game}
	e.device(c.deviceFlags)
	if err := e.install(c.Game != "" || c.Disc != ""); err != nil {
		return err
	}
	if e.problems != nil {
		return errors.New(strings.Join(e.problems, "; "))
	}
	return nil
}

type examination struct {
	*app
	library  *source.Library
	game     *install.Game
	problems []string
}

// say leaves the game's folder out of paths, to keep lines short.
func (e *examination) say(label, format string, values ...any) {
	line := fmt.Sprintf(format, values...)
	if dir := e.game.Dir; filepath.Dir(dir) != dir {
		line = strings.ReplaceAll(line, dir+string(filepath.Separator), "")
	}
	e.printf("%-9s%s", label, line)
}

func (e *examination) device(flags deviceFlags) {
	if strings.EqualFold(os.Getenv("AIL_BACKEND"), "null") {
		e.say("Setting", "AIL_BACKEND=null keeps the game silent. Fix: unset it.")
		e.problems = append(e.problems, "AIL_BACKEND is null")
	}
	output, err := backend.Open(backend.Config{Driver: flags.driver(e.app), Latency: flags.Latency}, func(stereo []float32) { clear(stereo) })
	if err != nil {
		e.say("Sound", "%v", err)
		e.say("", "Fix: connect speakers or headphones, and see that other programs can play sound.")
		e.problems = append(e.problems, "the sound device does not open")
		return
	}
	defer output.Close()
	time.Sleep(300 * time.Millisecond) // long enough for a bad device to run dry
	e.say("Sound", "%s", script.DescribeOutput(output.Status()))
}

func (e *examination) install(named bool) error {
	samples, samplesErr := e.library.OpenArchive("SAMPLES.HQR")
	if samplesErr == nil {
		defer samples.Close()
	} else if errors.Is(samplesErr, os.ErrNotExist) && e.game.Release == install.Unknown && e.game.Disc == nil {
		e.say("Game", "not in %s: there is no music, disc image or SAMPLES.HQR", e.game.Dir)
		e.say("", "Fix: run ailtest doctor GAME_DIR, with the folder that holds LBA2.HQR or the disc image.")
		if named {
			e.problems = append(e.problems, "the game is not in that folder")
		}
		return nil
	}
	e.say("Game", "%s", e.game.Dir)
	e.say("Release", "%v", e.game.Release)
	if d := e.game.Disc; d != nil && d.SheetErr != nil {
		e.say("Disc", "%v; %v", d, d.SheetErr)
	} else if d != nil {
		e.say("Disc", "%v, with %s in %s", d, text.Count(len(d.Tracks), "track"), d.Sheet)
	}
	if samplesErr != nil {
		e.say("Effects", "%v", samplesErr)
	} else {
		e.say("Effects", "%s", samples.Origin)
	}
	return e.music()
}

// music explains each cause once, after the list, however many pieces share it.
func (e *examination) music() error {
	var causes []string
	sufferers := map[string][]string{}
	names, silent := install.Names(), 0
	e.println("")
	for n, name := range names {
		report, err := e.piece(name)
		if err := e.ctx.Err(); err != nil {
			return err
		}
		if err != nil {
			cause := e.cause(name, err)
			if sufferers[cause] = append(sufferers[cause], name); len(sufferers[cause]) == 1 {
				causes = append(causes, cause)
			}
			report = fmt.Sprintf(" SILENT  see (%d)", slices.Index(causes, cause)+1)
			silent++
		}
		e.say(fmt.Sprintf("%2d %-8s ", n, name), "%s", report)
	}
	e.println("")
	if silent == 0 {
		e.printf("All %d pieces of music will play. If you hear none, turn up the music in the game's options.", len(names))
		return nil
	}
	for i, cause := range causes {
		if len(sufferers[cause]) == 1 {
			cause = strings.ReplaceAll(cause, anyPiece, sufferers[cause][0])
		}
		e.say(fmt.Sprintf("(%d)", i+1), "%s", cause)
	}
	e.say("Fix", "%s", e.remedy())
	e.problems = append(e.problems, fmt.Sprintf("%d of the %d pieces of music will be silent", silent, len(names)))
	return nil
}

const anyPiece = "NAME"

// placesTried matches the parts of an error that only list where a piece was not.
var placesTried = regexp.MustCompile(`no (MUSIC/)?` + anyPiece + `\.[^;]*; `)

// cause words an error without the piece's name, so that pieces with the same trouble share it.
func (e *examination) cause(name string, err error) string {
	cause := strings.TrimPrefix(err.Error(), fmt.Sprintf("%s: %v: ", e.game.MusicPath(name), install.ErrNotFound))
	cause = strings.ReplaceAll(cause, name, anyPiece)
	if at := placesTried.FindStringIndex(cause); at != nil && at[0] == 0 {
		cause = "it is not in the music folder; " + cause
	}
	return placesTried.ReplaceAllString(cause, "")
}

func (e *examination) remedy() string {
	const supply = "put each silent piece in the music folder, as NAME.WAV or NAME.ogg"
	switch {
	case e.game.Release == install.Steam:
		return "have Steam verify the game's files, or " + supply
	case e.game.Release == install.GOG:
		return "install the game from GOG again, or " + supply
	case e.game.Disc == nil:
		return "put a rip of the game's CD (image and cue sheet) in the game's folder, or " + supply
	case e.game.Disc.SheetErr != nil:
		return "put the image's cue sheet beside it, or rip the CD again as BIN and CUE, or " + supply
	}
	return supply
}

func (e *examination) piece(name string) (string, error) {
	music, err := e.library.OpenMusic(name)
	if err != nil {
		return "", err
	}
	defer music.Close()
	heard := errors.New("heard")
	err = music.Audio().Each(func(pcm []int16) error {
		if slices.ContainsFunc(pcm, func(v int16) bool { return v != 0 }) {
			return heard
		}
		return e.ctx.Err()
	})
	if err == nil {
		return "", fmt.Errorf("%s holds only silence: copy or rip it again", music.Origin)
	} else if !errors.Is(err, heard) {
		return "", err
	}
	report := fmt.Sprintf("%7s  %s", text.Clock(music.Duration()), music.Origin)
	if music.Skipped != nil {
		report += fmt.Sprintf(" (in place of %v)", music.Skipped)
	}
	return report, nil
}
