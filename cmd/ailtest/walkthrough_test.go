package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/signal"
)

// A walkthrough is a page of the manual whose commands are run in order, in a new folder.
//
// In a block that is fenced as console, a line that starts with "$ " is a command, and the lines
// below it are all that it prints. There "..." stands for any text, and on a line of its own for
// any number of lines. A command must fail if its last line starts with "ailtest: ", and must
// otherwise succeed. The folder is called ~, in commands and in what they print.
//
// A block whose opening fence ends in file=NAME is written to that file.
type walkthrough struct {
	page  string         // in docs/
	files disctest.Files // what the folder holds at the start
	// programs stand in for the commands that are neither ailtest nor in shellCommands. They are
	// looked up by a command's first word, get all its words, and return what the command prints.
	programs map[string]func(t *testing.T, words []string) string
}

func TestWalkthroughs(t *testing.T) {
	for _, w := range []walkthrough{
		{page: "silent-music.md", files: silentMusicFiles()},
		{page: "modding.md", files: moddingFiles()},
		{page: "scripts.md", files: disctest.Files{"my sounds/rain.wav": builtin.Sounds.Read("rain")}},
		{page: "recording.md", programs: map[string]func(*testing.T, []string) string{"AIL_RECORD=bug": loseTheRain}},
	} {
		t.Run(w.page, w.run)
	}
}

// silentMusicFiles is a GOG install that has lost the file with its one audio track.
func silentMusicFiles() disctest.Files {
	gog := withArchives(disctest.European).GOG()
	files := disctest.Files{"Downloads/LBA2.OGG": gog["LBA2.OGG"]}
	return files.With("games/lba2", without(gog, "LBA2.OGG"))
}

// moddingFiles is an install, and two recordings: a loop of rain, and 40 seconds of speech.
func moddingFiles() disctest.Files {
	effects := make([][]string, 14)
	effects[0], effects[4], effects[13] = []string{"drum"}, []string{"hum"}, []string{"rain"}
	lines := [][]string{5: {"speech"}}
	return disctest.Files{
		"my-rain.wav": signal.WAV(48000, 2, signal.Noise(1, 2*100_000)),
		"speech.wav":  signal.WAV(22050, 1, signal.Sine(0.01, 0.5, 40*22050)),
	}.With("games/lba2", disctest.Loose().With(".", disctest.Files{"SAMPLES.HQR": archiveOf(effects...), "VOX/EN_000.VOX": archiveOf(lines...)}))
}

var shellCommands = map[string]func(args []string) error{
	"mkdir": func(args []string) error { return os.MkdirAll(args[len(args)-1], 0o777) },
	"mv":    func(args []string) error { return os.Rename(args[0], args[1]) },
	"cp": func(args []string) error {
		data, err := os.ReadFile(args[0])
		if err != nil {
			return err
		}
		return os.WriteFile(args[1], data, 0o666)
	},
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(.*?)\n(.*?)^```$")
	shellWord   = regexp.MustCompile(`"[^"]*"|\S+`)
)

func (w walkthrough) run(t *testing.T) {
	page := strings.ReplaceAll(string(content(t, filepath.Join("..", "..", "docs", w.page))), "\r\n", "\n")
	t.Setenv("AIL_BACKEND", "")
	home := w.files.Write(t)
	t.Chdir(home)
	commands := 0
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		if _, name, ok := strings.Cut(block[1], " file="); ok {
			writeFile(t, name, []byte(block[2]))
		}
		if block[1] != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			want = strings.TrimRight(want, "\n")
			got, failed := w.runCommand(t, home, command)
			got = strings.ReplaceAll(strings.ReplaceAll(got, home, "~"), string(filepath.Separator), "/")
			mustFail := strings.HasPrefix(want[strings.LastIndex(want, "\n")+1:], "ailtest: ")
			if failed != mustFail || !outputPattern(want).MatchString(got) {
				t.Fatalf("$ %s\nfailed: %v, and printed:\n%s\nThe page says:\n%s", command, failed, got, want)
			}
			commands++
		}
	}
	if commands == 0 {
		t.Error("the page has no commands")
	}
}

// runCommand returns what a command printed on both of its streams.
func (w walkthrough) runCommand(t *testing.T, home, command string) (printed string, failed bool) {
	words := shellWord.FindAllString(command, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"`)
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			words[i] = filepath.Join(home, rest)
		}
	}
	switch name := words[0]; {
	case name == "ailtest":
		var both bytes.Buffer
		synctest.Test(t, func(t *testing.T) {
			r := ailtestWith(t, func(a *app) { a.screen, a.driver = newScreen(&both, &both), null.Driver{} }, words[1:]...)
			failed = r.code != 0
		})
		return both.String(), failed
	case w.programs[name] != nil:
		return w.programs[name](t, words), false
	case shellCommands[name] != nil:
		err := shellCommands[name](words[1:])
		return errorText(err), err != nil
	}
	return "the test does not know this command", true
}

// outputPattern turns the output that a page shows into a pattern for the whole of the real output.
func outputPattern(shown string) *regexp.Regexp {
	pattern := ""
	for line := range strings.Lines(shown) {
		line = strings.TrimSuffix(line, "\n")
		if line == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`) + `\n`
		}
	}
	return regexp.MustCompile(`^` + pattern + `$`)
}
