package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

const playArguments = " user=1 pitchbend=4096 repeat=1 volume=127 pan=64"

func sheetOf(file string) []byte {
	return fmt.Appendf(nil, "FILE \"%s\" WAVE\nTRACK 02 AUDIO\nINDEX 01 00:00:00\n", file)
}

// readers has a way to hear a sound file through each command that takes one. SHEET is a cue sheet that names it.
var readers = []string{
	"call StartVideoAudio 44100 2 1\ncall PushVideoAudio size=4000 sound=FILE\ncall ResumeVideoAudio",
	"call PlaySample sound=FILE" + playArguments,
	"call PlaySample sound=silent.wav" + playArguments + " replacement=FILE",
	"expect failure call PlaySample sound=FILE" + playArguments,
	"expect failure call PlaySample sound=silent.wav" + playArguments + " replacement=FILE",
	"expect failure call PlayStream sound=FILE",
	"call PlayStream sound=FILE",
	"call PlayCD track=2 sound=SHEET",
	"playsample FILE", "playmusic FILE", "playsample SHEET:2",
	"audio cd image SHEET\naudio cd play 2",
	"audio video start FILE\naudio video push 1s\naudio video resume",
}

func TestARecordingReadsOnlyInsideItsFolder(t *testing.T) {
	tone := disctest.WAV(disctest.Tone("TADPCM1"))
	enter(t, disctest.Files{"secret.wav": tone, "bug/own.wav": tone, "bug/silent.wav": disctest.WAV(make([]int16, 200))})
	absolute, _ := filepath.Abs("secret.wav")
	outside := []string{"../secret.wav", `..\SECRET.wav`, "x/../../secret.wav", absolute}
	if os.Symlink("../secret.wav", "bug/link.wav") == nil && os.Symlink("..", "bug/up") == nil {
		outside = append(outside, "link.wav", "up/secret.wav")
	}
	// Each of these marks a script as a recording.
	forms := [][2]string{
		{"bug/calls.ail", "%s\nwait 20ms"},
		{"bug/first.ail", "recording 1\n%s\nwait 20ms"},
		{"bug/late.ail", "%s\nwait 20ms\nrepeat 0\nrecording 1\nend"},
		{"bug/none.ail", "%s\nwait 20ms\ncall PlayStream sound=silent.wav"},
	}
	isHeard := func(form [2]string, reader, file string) bool {
		writeFile(t, "bug/sheet.cue", sheetOf(file))
		writeFile(t, form[0], fmt.Appendf(nil, form[1], strings.NewReplacer("FILE", `"`+file+`"`, "SHEET", "sheet.cue").Replace(reader)))
		os.Remove("mix.wav")
		ailtest(t, "render", form[0], "--game", ".", "--out", "mix.wav")
		_, err := os.Stat("mix.wav")
		return err == nil && slices.Max(samples(t, "mix.wav")) > 0
	}
	for _, form := range forms {
		for _, reader := range readers {
			reader = strings.ReplaceAll(reader, "=FILE", "= FILE") // A quote counts only at the start of a word.
			if !isHeard(form, reader, "own.wav") {
				t.Errorf("%s does not play its own file with %q", form[0], reader)
			}
			for _, file := range outside {
				if isHeard(form, reader, file) {
					t.Errorf("%s plays %s with %q", form[0], file, reader)
				}
			}
		}
	}
	if !isHeard([2]string{"bug/script.ail", "%s\nwait 20ms"}, "playsample FILE", "../secret.wav") {
		t.Error("a script that is no recording is confined too")
	}
	writeFile(t, "bug/calls.ail", []byte("call PushVideoAudio size=9 sound=../secret.wav"))
	ailtest(t, "render", "bug").gives(exitFailure, "calls.ail:1: ../secret.wav", "only the files inside its own folder")
	ailtest(t, "render", ".").gives(exitFailure, "has no calls.ail")
}

func TestTheScriptOfARecordingIsInsideItToo(t *testing.T) {
	enter(t, disctest.Files{"notes.txt": []byte("password"), "bug/x": nil})
	if err := os.Symlink("../notes.txt", "bug/calls.ail"); err != nil {
		t.Skip(err)
	}
	if r := ailtest(t, "render", "bug").gives(exitFailure); strings.Contains(r.err.String(), "password") {
		t.Errorf("it prints %s", &r.err)
	}
}

func TestARecordingInTheConsoleIsConfined(t *testing.T) {
	rain := builtin.Sounds.Read("rain")
	dir := disctest.Files{"secret.wav": rain, "bug/own.wav": rain, "bug/sheet.cue": sheetOf("../secret.wav")}.Write(t)
	t.Chdir(filepath.Join(dir, "bug"))
	synctest.Test(t, func(t *testing.T) {
		ailtestWith(t, typing("call PlayCD 2 sheet.cue\nexpect cd stopped\nexpect failure playmusic ../secret.wav\n"+
			"call PlayStream sound=own.wav\nexpect music playing"), "console").gives(0, "starts afresh")
	})
}

func TestARecordingCostsNoMoreThanItsLimits(t *testing.T) {
	enter(t, disctest.Files{"a.wav": builtin.Sounds.Read("drum"), "big.wav": nil, "SAMPLES.HQR": archives["SAMPLES.HQR"]})
	if err := os.Truncate("big.wav", 100<<20); err != nil {
		t.Fatal(err)
	}
	nested := func(body string) string { return "repeat 1000000\nrepeat 1000000\n" + body + "\nend\nend" }
	for text, want := range map[string]string{
		"call PlaySample sound=" + strings.Repeat("big.wav,", 199) + "big.wav" + playArguments:                "over the limit of 256 MiB",
		"call PlaySample sound=a.wav" + playArguments + " replacement=a.wav" + strings.Repeat(",a.wav", 64):   "over the limit of 64 files",
		"call PlaySample sound=a.wav" + strings.Repeat(",a.wav", 256) + playArguments:                         "or of 256 parts",
		strings.Repeat("call FadeOutSamples delay=2000000 times=1000000\ncall FadeInSamples delay=0\n", 5000): "2s of work for each second of sound",
		nested(""):                 "for each second of sound",
		nested("wait 1ns"):         "for each second of sound",
		nested("call StopSamples"): "for each second of sound",
		nested("call FadeOutSamples delay=2000000000 times=1000000"): "2s of work for each second of sound",
		"call FadeOutSamples delay=2000000000 times=4000000000":      "not within 0 to 1000000",
		"playmusic ./SAMPLES.HQR:0":                                  "music must be a file of its own",
	} {
		writeFile(t, "calls.ail", []byte(text))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		ailtest(t, "render", ".", "--to", "1s").gives(exitFailure, want)
		if runtime.ReadMemStats(&after); after.Sys > before.Sys+512<<20 {
			t.Errorf("%.40q takes %d MiB", text, (after.Sys-before.Sys)>>20)
		}
	}
	ailtestWith(t, typing(nested("")), "render", "-", "--to", "1s").gives(exitFailure, "over the limit of 100000 commands")
	ailtestWith(t, typing(nested("wait 50us")), "render", "-", "--to", "3s").gives(0, "in 0:03.00")
}

// A watcher calls a function whenever something is printed.
type watcher func()

func (w watcher) Write(p []byte) (int, error) {
	w()
	return len(p), nil
}

func TestManySpellingsOfAnArchiveKeepOneCopy(t *testing.T) {
	enter(t, archives)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	var text bytes.Buffer
	for n := range 50 {
		fmt.Fprintf(&text, "playmusic %sSAMPLES.HQR:0\nwait 20ms\necho\n", strings.Repeat("./", n))
	}
	most := 0
	ailtestWith(t, func(a *app) {
		a.in, a.out = &text, watcher(func() {
			copies, _ := filepath.Glob(filepath.Join(temporary, "*", "*"))
			most = max(most, len(copies))
		})
	}, "render", "-").gives(0)
	if most < 1 || most > 3 { // Windows also keeps those that are still open.
		t.Errorf("there were %d copies at once", most)
	}
	folderHolds(t, temporary)
}
