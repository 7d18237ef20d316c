package main

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend/null"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/internal/disctest"
)

func TestHelpHasExamples(t *testing.T) {
	for command := range strings.FieldsSeq("demo play devices doctor console run render info decode encode extract pack") {
		ailtest(t).gives(0, "\n  "+command+" ")
		ailtest(t, command, "--help").gives(0, "Examples:", "\n    ailtest "+command)
		ailtest(t, "help", command).gives(0, "Examples:")
	}
	ailtest(t, "demo", "--backend", "alsa").gives(exitUsage, `--backend: there is no backend "alsa"`, "null")
	ailtest(t, "decode", "in.wav").gives(exitUsage, "the file to write", "see ailtest decode --help")
	ailtest(t, "decode", "", "out").gives(exitUsage, "a name is empty")
	ailtest(t, "extract", "SAMPLES.HQR", "").gives(exitFailure, "the name of a folder")
	ailtest(t, "encode", "a.wav", "b.wav", "--rate", "22").gives(exitUsage, "from 1000 to 192000")
}

// twoCards is a driver that has devices to choose from.
type twoCards struct {
	noCard
	driver.Chooser
}

func (twoCards) Devices() ([]string, error) { return []string{"Speakers", "USB\nheadset"}, nil }

func TestDevices(t *testing.T) {
	if r := ailtestWith(t, func(a *app) { a.driver = twoCards{} }, "devices").gives(0); r.out.String() != "Speakers\nUSB\\nheadset\n" {
		t.Errorf("it prints %q", &r.out)
	}
	ailtest(t, "devices", "--backend", "NULL").gives(exitFailure, "the null backend cannot choose a device")
}

// chosenCard is a driver that notes which of its devices is opened.
type chosenCard struct {
	twoCards
	opened *string
}

func (c chosenCard) OpenDevice(device string, latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	*c.opened = device
	return null.Driver{}.Open(latency, pull)
}

func TestCommandsPlayOnTheNamedDevice(t *testing.T) {
	enter(t, disctest.Files{"s.ail": []byte("playsample @rain\nwait 500ms\nexpect level not silent")})
	for _, line := range []string{"run s.ail", "play @drop", "doctor"} {
		synctest.Test(t, func(t *testing.T) {
			t.Setenv("AIL_BACKEND", "")
			var opened string
			ailtestWith(t, func(a *app) { a.driver = chosenCard{opened: &opened} }, strings.Fields(line+" --device speakers")...).gives(0)
			if opened != "Speakers" {
				t.Errorf("%s opens %q", line, opened)
			}
		})
	}
}

func TestVersion(t *testing.T) {
	r := ailtest(t, "--version").gives(0, "ailtest "+ail.Version()+", backend "+backend.Default().Name())
	if r.err.Len() > 0 || strings.Count(r.out.String(), "\n") != 1 {
		t.Errorf("it prints %q and %q", &r.out, &r.err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip().With(".", disctest.Files{"junk.wav": []byte("junk"), "junk.cue": []byte("junk"), "empty.ail": nil}))
	for line, cause := range map[string]string{
		"play @drum nothing.wav":                   "nothing.wav: ",
		"play junk.wav":                            "junk.wav: malformed sound",
		"play .":                                   "junk.wav: malformed sound",
		"play DISC.cue":                            "as in DISC.cue:2",
		"play DISC.cue:1":                          "data track",
		"play SAMPLES.HQR":                         "as in SAMPLES.HQR:0",
		"play 1":                                   "not in the archive",
		"play EN_000:1.3":                          "has 2 parts",
		"play DISC.bin/TWINSEN":                    "is a folder",
		"play TADPCM1":                             "the US CD has no TADPCM1",
		"play --game nowhere 0":                    "nowhere: ",
		"play --disc junk.wav 0":                   "not a disc image",
		"info junk.cue":                            "cue sheet",
		"run nothing":                              "bazaar",
		"run DISC.bin":                             "not a script",
		"render empty.ail -o x.wav":                "add a wait",
		"render storm --plot x.svg":                "end in .png",
		"render storm -o x.png":                    "--plot",
		"render storm -o -":                        "standard output",
		"decode @drum x.ogg":                       "must end in .wav",
		"encode @drum x":                           "must end in .wav",
		"encode @drum SAMPLES.HQR:13":              "use ailtest pack",
		"encode @drum EN_000:5":                    "use ailtest pack",
		"encode @drum 13":                          "use ailtest pack",
		"decode @drum SAMPLES.HQR":                 "use ailtest pack",
		"encode @drum @bird SAMPLES.HQR:13":        "must be a folder",
		"decode @drum @bird junk.wav -f":           "must be a folder",
		"decode @drum @bird x.wav":                 "must be a folder",
		"decode @drum @bird -":                     "must be a folder",
		"decode @drum @DRUM out":                   "would both be written to",
		"extract junk.wav out":                     "not the name of an archive",
		"extract SAMPLES.HQR junk.wav":             "cannot write junk.wav",
		"pack SAMPLES.HQR nowhere x.hqr":           "nowhere: ",
		"pack SAMPLES.HQR . x.hqr":                 "has no sound file that is named by the number",
		"decode @drum no/x.wav":                    "cannot write no/x.wav",
		"encode @drum x.wav --codec mp3":           "ima or ms",
		"encode @drum x.wav --codec ima --xaudio2": "only MS",
		"encode @drum x.wav --block-size 101":      "multiple of 4",
	} {
		ailtest(t, strings.Fields(line)...).gives(exitFailure, cause)
	}
	holds(t, "DISC.bin", "DISC.cue", "empty.ail", "junk.cue", "junk.wav")
}

func TestNamesStayText(t *testing.T) {
	r := ailtest(t, "info", "a\x1b[2J\nb", "c").gives(exitFailure, `a\x1b[2J\nb`)
	if lines := strings.Count(r.err.String(), "\n"); lines != 2 {
		t.Errorf("%d lines for two files:\n%s", lines, &r.err)
	}
}

func TestFilesAreReplacedOnlyWhenTold(t *testing.T) {
	tone := disctest.WAV(disctest.Tone("TADPCM1"))
	enter(t, disctest.US.Rip().With(".", disctest.Files{
		"in.wav": tone, "music/TADPCM1.ogg": tone, "old.wav": []byte("old"), "old.png": []byte("old"),
		"s.ail": []byte("playsample in.wav\nplaymusic 0\nwait 10ms"),
	}))
	for line, cause := range map[string]string{
		"decode in.wav old.wav":                                  "--force",
		"encode in.wav old.wav":                                  "--force",
		"demo -o old.wav":                                        "--force",
		"render s.ail -o new.wav --plot old.png":                 "--force",
		"decode -f in.wav ./in.wav":                              "is an input",
		"encode -f DISC.cue:2 DISC.bin":                          "is an input",
		"play -f @drum in.wav -o in.wav":                         "is an input",
		"render -f s.ail -o s.ail":                               "is an input",
		"render -f s.ail -o in.wav":                              "is an input",
		"render -f s.ail -o music/TADPCM1.ogg":                   "is an input",
		"decode -f DISC.bin/TWINSEN/MUSIC/LOGADPCM.WAV DISC.cue": "is an input",
	} {
		ailtest(t, strings.Fields(line)...).gives(exitFailure, cause)
	}
	holds(t, "DISC.bin", "DISC.cue", "in.wav", "music", "old.png", "old.wav", "s.ail")
	if string(content(t, "old.wav")) != "old" || !bytes.Equal(content(t, "in.wav"), tone) {
		t.Error("a file has changed")
	}
	ailtest(t, "decode", "--force", "in.wav", "old.wav").gives(0)
	if !slices.Equal(samples(t, "old.wav"), disctest.Tone("TADPCM1")) {
		t.Error("--force did not replace the file")
	}
}

func TestCtrlCLeavesNothing(t *testing.T) {
	enter(t, disctest.Files{"old.wav": []byte("old"), "SAMPLES.HQR": archives["SAMPLES.HQR"], "mod/0.wav": disctest.WAV(disctest.Tone("TADPCM1"))})
	for _, line := range []string{"decode -f @theme old.wav", "encode @theme new.wav", "render storm -o new.wav --plot new.png", "demo",
		"extract SAMPLES.HQR new", "extract SAMPLES.HQR .", "pack SAMPLES.HQR mod new.hqr"} {
		ailtestWith(t, func(a *app) {
			// The progress bar asks for the terminal's width, so this interrupts at the first progress.
			ctx, cancel := context.WithCancel(a.ctx)
			a.ctx, a.barDue, a.columns = ctx, time.Time{}, func() int { cancel(); return 0 }
		}, strings.Fields(line)...).gives(exitInterrupted, "interrupted")
	}
	holds(t, "SAMPLES.HQR", "mod", "old.wav")
	if string(content(t, "old.wav")) != "old" {
		t.Error("the old file has changed")
	}
}

func TestProgressIsOnlyForTerminals(t *testing.T) {
	enter(t, nil)
	for _, test := range []struct {
		columns   int
		args, bar string
	}{
		{0, "@theme out.wav", ""},
		{36, "@theme out.wav", "[===       ] 0:05.94 / 0:15.90"},
		{36, "@drum @bird out", "[=====     ] 1 / 2"},
	} {
		r := ailtestWith(t, func(a *app) {
			// The bar is due at once, and then never again.
			a.barDue = time.Time{}
			a.columns = func() int {
				a.barDue = time.Now().Add(time.Hour)
				return test.columns
			}
		}, strings.Fields("decode -f "+test.args)...).gives(0)
		want := ""
		if test.bar != "" {
			want = "\r" + test.bar + "\r\r" + strings.Repeat(" ", len(test.bar)) + "\r"
		}
		if got := r.err.String(); got != want {
			t.Errorf("%s with %d columns: got %q, want %q", test.args, test.columns, got, want)
		}
	}
}

// The working directory holds decoys for each of the ways to name one of the game's sounds.
func TestTheNamedGameComesBeforeTheWorkingDirectory(t *testing.T) {
	decoy := disctest.WAV(disctest.Tone("LOGADPCM"))
	enter(t, disctest.Files{
		"0": decoy, "TADPCM1": decoy, "SAMPLES.HQR": archiveOf([]string{"hum"}), "VOX/EN_000.VOX": archiveOf(nil, nil, []string{"hum"}),
		"MINE.HQR": archiveOf([]string{"drop"}),
	}.With("game/TWINSEN", disctest.Loose().With(".", archives)))
	ailtest(t, "extract", "--game", "game", "SAMPLES.HQR", "effects").gives(0, "2 sounds")
	for name, want := range map[string][]int16{
		"0": builtinSamples(t, "drum"), "EN_000:2": builtinSamples(t, "bird"), "TADPCM1": disctest.Tone("TADPCM1"),
		"SAMPLES.HQR:0": builtinSamples(t, "drum"), "VOX/EN_000.VOX:2": builtinSamples(t, "bird"),
		"./0": disctest.Tone("LOGADPCM"), "./SAMPLES.HQR:0": builtinSamples(t, "hum"), "MINE.HQR:0": builtinSamples(t, "drop"),
	} {
		ailtest(t, "decode", "-f", "--game", "game", name, "out.wav").gives(0)
		if !slices.Equal(samples(t, "out.wav"), want) {
			t.Errorf("%s decodes to another sound", name)
		}
		ailtest(t, "play", "-f", "--game", "game", name, "-o", "played.wav").gives(0)
		ailtest(t, "play", "-f", "out.wav", "-o", "want.wav").gives(0)
		if !bytes.Equal(content(t, "played.wav"), content(t, "want.wav")) {
			t.Errorf("%s plays another sound", name)
		}
	}
}
