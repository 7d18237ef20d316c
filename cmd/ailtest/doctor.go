package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/cmd/ailtest/internal/script"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

type doctorCmd struct {
	Game  string `arg:"" optional:"" name:"game-dir" help:"The folder where the game is installed. The default is the working directory."`
	Packs string `placeholder:"DIR" help:"The folder of sound packs. The default is soundpacks, in the game's folder."`
	jsonFlag
	discFlag
	deviceFlags
}

func (doctorCmd) Help() string {
	return `It watches the sound device for three seconds, finds the game's data, and works out which release this is. Then it says where each of the 25 pieces of music will come from, or what would fix it, and examines the sound packs. It fails if anything would be silent.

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
	report := &doctorReport{Version: ail.Version(), Music: []pieceReport{}, Packs: []packReport{}, Problems: []problem{}}
	report.examineDevice(a, backend.Config{Driver: c.driver(a), Latency: c.Latency})
	report.examineGame(library, game)
	switch {
	case game.Found:
		report.examinePacks(a, library, game, c.Packs)
		if err := report.examineMusic(a, library, game); err != nil {
			return err
		}
	case c.Game != "" || c.Disc != "":
		// With no arguments the user may only want to try the device, so a missing game is no failure then.
		report.addProblem("the game is not in that folder", findGameFix)
	}

	if !c.JSON {
		report.print(a)
	} else if err := a.printJSON(report); err != nil {
		return err
	}
	return report.err()
}

const findGameFix = "run ailtest doctor GAME_DIR, with the folder where the game is installed, or the one that holds its disc image"

// listenTime is how long the device is watched for underruns. Those of its first half second are not counted, while it settles.
const listenTime = 3 * time.Second

func (r *doctorReport) examineDevice(a *app, config backend.Config) {
	if strings.EqualFold(os.Getenv("AIL_BACKEND"), "null") {
		r.addProblem("AIL_BACKEND is null", "unset AIL_BACKEND, which keeps the game silent")
	}
	output, err := backend.Open(config, func(stereo []float32) { clear(stereo) })
	if err != nil {
		r.Device.Error = err.Error()
		r.addProblem("the sound device does not open", "connect speakers or headphones, and check that other programs can play sound")
		return
	}
	defer output.Close()
	if output.Status().Driver != "null" {
		select {
		case <-time.After(listenTime):
		case <-a.ctx.Done():
		}
	}
	status := output.Status()
	// Any busy machine has an underrun now and then.
	if status.Underruns > 2 || status.Lost {
		r.addProblem("the sound device has gaps", "close busy programs, or try a longer delay with --latency 100ms and give the game the one that works")
	}
	r.Device = deviceReport{
		Backend: status.Driver, Name: status.Device, DelayMS: status.Latency.Milliseconds(), Underruns: int64(status.Underruns),
		summary: script.DescribeOutput(status),
	}
}

func (r *doctorReport) examineGame(library *source.Library, game *install.Game) {
	r.Game = gameReport{Folder: game.Dir, Found: game.Found, DiscError: errorText(game.DiscErr)}
	if !game.Found {
		return
	}
	r.Game.Release = game.Release.String()
	if d := game.Disc; d != nil {
		r.Game.Image, r.Game.Sheet, r.Game.SheetError, r.Game.Tracks = d.Image, d.Sheet, errorText(d.SheetErr), len(d.Tracks)
	}
	effects, err := library.OpenGameArchive(source.EffectsArchive)
	if err != nil {
		r.Game.EffectsError = err.Error()
		return
	}
	r.Game.Effects = effects.Origin
	effects.Close()
}

func (r *doctorReport) examineMusic(a *app, library *source.Library, game *install.Game) error {
	wanted, playing := len(install.Names()), 0
	for number, name := range install.Names() {
		piece := pieceReport{Number: number, Name: name}
		err := piece.examine(a, r.musicOpener(library))
		if a.ctx.Err() != nil {
			return a.ctx.Err()
		}
		if err != nil {
			piece.Cause = explainSilence(err)
		} else {
			playing++
		}
		r.Music = append(r.Music, piece)
	}
	if game.Release == install.Demo {
		wanted = install.DemoPieces
	}
	if playing < wanted {
		r.addProblem(fmt.Sprintf("%d of the %d pieces of music will be silent", wanted-playing, wanted), musicFix(game))
	} else { // Any pieces that are left are those that the demo never had.
		r.Music = slices.DeleteFunc(r.Music, func(p pieceReport) bool { return !p.Plays })
	}
	// The library has opened every file that plays, so the other sound files are not used.
	for _, name := range game.List("music") {
		if path := library.Path(filepath.Join(game.Dir, "music", name)); isMusicFile(path) && !library.IsInput(path) {
			r.Unused = append(r.Unused, path)
		}
	}
	return nil
}

// isMusicFile reports whether the file is a sound, even if it is in a format that does not play.
func isMusicFile(path string) bool {
	music, err := install.NewFinder(nil).OpenFile(path)
	if err == nil {
		music.Close()
	}
	return err == nil || errors.Is(err, sound.ErrUnsupported)
}

// examine opens the piece as the game would, and reads it until it finds a sample that is not 0.
func (p *pieceReport) examine(a *app, open func(piece string) (*source.Sound, error)) error {
	music, err := open(p.Name)
	if err != nil {
		return err
	}
	defer music.Close()
	errHeard := errors.New("found sound")
	err = music.Audio().Each(func(pcm []int16) error {
		if slices.ContainsFunc(pcm, func(sample int16) bool { return sample != 0 }) {
			return errHeard
		}
		return a.ctx.Err()
	})
	if err == nil {
		return fmt.Errorf("%s holds only silence: copy or rip it again", music.Origin)
	}
	if !errors.Is(err, errHeard) {
		return err
	}
	p.Plays, p.Seconds, p.Origin, p.Skipped = true, music.Duration().Seconds(), music.Origin, errorText(music.Skipped)
	return nil
}

// explainSilence says why a piece does not play. It leaves out the list of file names that were
// tried in vain, so that all the pieces with the same trouble get the same words.
func explainSilence(err error) string {
	lookupErr, ok := errors.AsType[*install.LookupError](err)
	if !ok {
		return err.Error()
	}
	var reasons []string
	if !slices.ContainsFunc(lookupErr.Causes, func(c install.Cause) bool { return c.Kind == install.BadFile || c.Kind == install.Misnamed }) {
		reasons = append(reasons, "it is not in the music folder")
	}
	for _, cause := range lookupErr.Causes {
		if cause.Kind != install.NoFile {
			reasons = append(reasons, cause.Error())
		}
	}
	return strings.Join(reasons, "; ")
}

// musicFix says how the owner of this release can get the music that is missing.
func musicFix(game *install.Game) string {
	supply := fmt.Sprintf("put each silent piece in %s, under its name, as a .WAV, .flac, .opus or .ogg file", filepath.Dir(game.MusicPath("")))
	switch {
	case game.Release == install.Steam:
		return "have Steam verify the game's files, or " + supply
	case game.Release == install.GOG:
		return "install the game from GOG again, or " + supply
	case game.Disc == nil:
		return "put a rip of the game's CD (image and cue sheet) in the game's folder, or " + supply
	case game.Disc.SheetErr != nil:
		return "put the image's cue sheet beside it, or rip the CD again as BIN and CUE, or " + supply
	}
	return supply
}
