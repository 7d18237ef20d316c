package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goail/goail/cmd/ailtest/internal/text"
	"github.com/goail/goail/internal/soundpack"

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

// A doctor examines a machine and a game. It prints what it finds as it goes, and keeps it in a report.
type doctor struct {
	*app
	doctorReport
	game  *install.Game
	packs *soundpack.Set // nil if there are none
}

func (c doctorCmd) Run(a *app) error {
	if err := (gameFlags{c.Game, c.discFlag}).openLibrary(a, "."); err != nil {
		return err
	}
	game, err := a.library.Game()
	if err != nil {
		return err
	}
	d := &doctor{app: a, game: game}
	d.doctorReport = doctorReport{Version: ail.Version(), Music: []pieceReport{}, Packs: []packReport{}, Problems: []problem{}}
	return c.report(a, &d.doctorReport, func() error {
		d.line("Version", d.Version)
		d.examineDevice(backend.Config{Driver: c.driver(a), Device: c.Device, Latency: c.Latency})
		d.Game = gameReport{Folder: game.Dir, Found: game.Found, DiscError: errorText(game.DiscErr)}
		if game.Found {
			d.examineGame()
			d.loadPacks(c.Packs)
			d.examineMusic()
			d.examinePacks()
		} else {
			d.explainMissingGame(c.Game != "" || c.Disc != "")
		}
		return cmp.Or(a.ctx.Err(), d.conclude())
	})
}

// line prints a line of the report, after a label that may be empty.
func (d *doctor) line(label, text string) { d.printf("%-9s%s", label, text) }

// shorten drops the game's folder from the start of each path in a text, such as "track 2 of /games/lba2/LBA2.DAT".
func (d *doctor) shorten(text string) string {
	return strings.ReplaceAll(" "+text, " "+d.game.Dir+string(filepath.Separator), " ")[1:]
}

func (d *doctor) addProblem(what, fix string) { d.Problems = append(d.Problems, problem{what, fix}) }

// conclude prints the fix for each problem, and returns an error that names them all, or nil if there are none.
func (d *doctor) conclude() error {
	var problems []string
	for i, p := range d.Problems {
		if i == 0 || p.Fix != d.Problems[i-1].Fix {
			d.line("Fix", p.Fix)
		}
		problems = append(problems, p.Problem)
	}
	if problems == nil {
		return nil
	}
	return errors.New(strings.Join(problems, "; "))
}

// listenTime is how long the device is watched for underruns. Those of its first half second are not counted, while it settles.
const listenTime = 3 * time.Second

func (d *doctor) examineDevice(config backend.Config) {
	if strings.EqualFold(os.Getenv("AIL_BACKEND"), "null") {
		d.addProblem("AIL_BACKEND is null", "unset AIL_BACKEND, which keeps the game silent")
	}
	output, err := backend.Open(config, func(stereo []float32) { clear(stereo) })
	if err != nil {
		d.Device.Error = err.Error()
		d.line("Sound", d.Device.Error)
		d.addProblem("the sound device does not open", "connect speakers or headphones, and check that other programs can play sound")
		return
	}
	defer output.Close()
	if output.Status().Driver != "null" {
		select {
		case <-time.After(listenTime):
		case <-d.ctx.Done():
		}
	}
	status := output.Status()
	// Any busy machine has an underrun now and then.
	if status.Underruns > 2 || status.Lost {
		d.addProblem("the sound device has gaps", "close busy programs, or try a longer delay with --latency 100ms and give the game the one that works")
	}
	d.Device = deviceReport{Backend: status.Driver, Name: status.Device, DelayMS: status.Latency.Milliseconds(), Underruns: int64(status.Underruns)}
	d.line("Sound", script.DescribeOutput(status))
}

// explainMissingGame says how to find the game. If the user has not named it, they may only want to try the device,
// so that is no problem.
func (d *doctor) explainMissingGame(named bool) {
	const fix = "run ailtest doctor GAME_DIR, with the folder where the game is installed, or the one that holds its disc image"
	d.line("Game", fmt.Sprintf("not in or below %s: there is no music, disc image or SAMPLES.HQR", d.game.Dir))
	if d.Game.DiscError != "" {
		d.line("Disc", d.Game.DiscError)
	}
	if named {
		d.addProblem("the game is not in that folder", fix)
	} else {
		d.line("", "To check the music too, "+fix+".")
	}
}

func (d *doctor) examineGame() {
	g := &d.Game
	g.Release = d.game.Release.String()
	d.line("Game", g.Folder)
	d.line("Release", g.Release)
	if disc := d.game.Disc; disc != nil {
		g.Image, g.Sheet, g.SheetError, g.Tracks = disc.Image, disc.Sheet, errorText(disc.SheetErr), len(disc.Tracks)
		if name := d.shorten(cmp.Or(g.Image, g.Sheet)); g.SheetError != "" {
			d.line("Disc", name+"; "+g.SheetError)
		} else {
			d.line("Disc", fmt.Sprintf("%s, with %s in %s", name, text.Count(g.Tracks, "track"), d.shorten(g.Sheet)))
		}
	}
	effects, err := d.library.OpenGameArchive(source.EffectsArchive)
	if g.EffectsError = errorText(err); err == nil {
		g.Effects = effects.Origin
		effects.Close()
	}
	d.line("Effects", cmp.Or(g.EffectsError, d.shorten(g.Effects)))
}

func (d *doctor) examineMusic() {
	wanted, playing := len(install.Names()), 0
	for number, name := range install.Names() {
		piece := pieceReport{Number: number, Name: name}
		if err := d.examinePiece(&piece); d.ctx.Err() != nil {
			return
		} else if err != nil {
			piece.Cause = explainSilence(err)
		} else {
			playing++
		}
		d.Music = append(d.Music, piece)
	}
	if d.game.Release == install.Demo {
		wanted = install.DemoPieces
	}
	if playing < wanted {
		d.addProblem(fmt.Sprintf("%d of the %d pieces of music will be silent", wanted-playing, wanted), musicFix(d.game))
	} else { // Any pieces that are left are those that the demo never had.
		d.Music = slices.DeleteFunc(d.Music, func(p pieceReport) bool { return !p.Plays })
	}
	d.printMusic()
	// The library has opened every file that plays, so the other sound files are not used.
	for _, name := range d.game.List("music") {
		if path := d.library.Path(filepath.Join(d.game.Dir, "music", name)); isMusicFile(path) && !d.library.IsInput(path) {
			d.Unused = append(d.Unused, path)
		}
	}
	if d.Unused != nil {
		d.line("Unused", d.shorten(strings.Join(d.Unused, ", "))+": another source wins, or the name is not one that is looked for")
	}
	if playing >= wanted {
		d.printf("All %d pieces of music will play. If you hear none, turn up the music in the game's options.", playing)
	}
}

// printMusic lists the pieces, and then explains each cause of silence once, however many pieces share it.
func (d *doctor) printMusic() {
	var causes []string
	d.println("")
	for _, piece := range d.Music {
		about := fmt.Sprintf("%7s  %s", formatSeconds(piece.Seconds), d.shorten(piece.Origin))
		if !piece.Plays {
			if !slices.Contains(causes, piece.Cause) {
				causes = append(causes, piece.Cause)
			}
			about = fmt.Sprintf(" SILENT  see (%d)", slices.Index(causes, piece.Cause)+1)
		} else if piece.Skipped != "" {
			about += fmt.Sprintf(" (in place of %s)", piece.Skipped)
		}
		d.printf("%2d %-8s %s", piece.Number, piece.Name, about)
	}
	d.println("")
	for i, cause := range causes {
		d.line(fmt.Sprintf("(%d)", i+1), cause)
	}
}

// isMusicFile reports whether the file is a sound, even if it is in a format that does not play.
func isMusicFile(path string) bool {
	music, err := install.NewFinder(nil).OpenFile(path)
	if err == nil {
		music.Close()
	}
	return err == nil || errors.Is(err, sound.ErrUnsupported)
}

// examinePiece opens the piece as the game would, and reads it until it finds a sample that is not 0.
func (d *doctor) examinePiece(p *pieceReport) error {
	music, err := d.openMusic(p.Name)
	if err != nil {
		return err
	}
	defer music.Close()
	errHeard := errors.New("found sound")
	err = music.Each(func(pcm []int16) error {
		if slices.ContainsFunc(pcm, func(sample int16) bool { return sample != 0 }) {
			return errHeard
		}
		return d.ctx.Err()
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
