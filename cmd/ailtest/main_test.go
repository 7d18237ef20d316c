package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

// noCard is the driver of a machine with no sound card.
type noCard struct{}

func (noCard) Name() string { return "test" }

func (noCard) Open(time.Duration, func([]float32)) (driver.Stream, error) {
	return nil, errors.New("no sound card")
}

// A run is one use of the tool, in this process.
type run struct {
	t        *testing.T
	args     []string
	code     int
	out, err bytes.Buffer
}

func ailtest(t *testing.T, args ...string) *run { return ailtestWith(t, func(*app) {}, args...) }

func ailtestWith(t *testing.T, change func(*app), args ...string) *run {
	r := &run{t: t, args: args}
	a := &app{newScreen(&r.out, &r.err), strings.NewReader(""), noCard{}, t.Context(), t.Context()}
	change(a)
	r.code = a.main(args)
	return r
}

func typing(text string) func(*app) { return func(a *app) { a.in = strings.NewReader(text) } }

// gives checks the exit code, and that each of the texts was printed.
func (r *run) gives(code int, texts ...string) *run {
	r.t.Helper()
	printed := r.out.String() + r.err.String()
	if r.code != code || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(printed, text) }) {
		r.t.Errorf("ailtest %q exits with %d and prints\n%s\nwant %d and %q", r.args, r.code, printed, code, texts)
	}
	return r
}

// enter makes a folder of the files the working directory.
func enter(t *testing.T, files disctest.Files) { t.Chdir(files.Write(t)) }

// holds checks the names in the working directory.
func holds(t *testing.T, want ...string) {
	t.Helper()
	entries, _ := os.ReadDir(".")
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decoded(t *testing.T, file []byte) ([]int16, sound.Info) {
	t.Helper()
	source, err := sound.Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	return disctest.Samples(t, source), source.Info()
}

func samples(t *testing.T, path string) []int16 {
	t.Helper()
	pcm, _ := decoded(t, content(t, path))
	return pcm
}

// archiveOf stores entries, each of any number of parts, whose first bytes say whether another follows.
func archiveOf(entries ...[]string) []byte {
	le := binary.LittleEndian
	file := make([]byte, 4*len(entries)+4)
	for i, parts := range entries {
		for n, name := range parts {
			if n == 0 {
				le.PutUint32(file[4*i:], uint32(len(file)))
			}
			part := builtin.Sounds.Read(name)
			part[0] = byte(len(parts) - 1 - n)
			file = append(le.AppendUint16(le.AppendUint32(le.AppendUint32(file, uint32(len(part))), uint32(len(part))), 0), part...)
		}
	}
	le.PutUint32(file[4*len(entries):], uint32(len(file)))
	return file
}

var archives = disctest.Files{
	"SAMPLES.HQR":    archiveOf([]string{"drum"}, nil, []string{"bird"}),
	"VOX/EN_000.VOX": archiveOf(nil, []string{"drop", "drum"}, []string{"bird"}),
}

func withArchives(cd disctest.CD) disctest.CD {
	cd.Extra = archives
	return cd
}

func TestHelpHasExamples(t *testing.T) {
	for command := range strings.FieldsSeq("demo play doctor console run render info decode encode") {
		ailtest(t).gives(0, "\n  "+command+" ")
		ailtest(t, command, "--help").gives(0, "Examples:", "\n    ailtest "+command)
		ailtest(t, "help", command).gives(0, "Examples:")
	}
	ailtest(t, "demo", "--backend", "alsa").gives(exitUsage, "--backend: this build has", "null")
	ailtest(t, "decode", "in.wav").gives(exitUsage, "<out>", "see ailtest decode --help")
}

func TestFailuresNameTheirCause(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip().With(".", disctest.Files{"junk.wav": []byte("junk"), "junk.cue": []byte("junk"), "empty.ail": nil}))
	for line, cause := range map[string]string{
		"play @drum nothing.wav":                      "nothing.wav: ",
		"play junk.wav":                               "junk.wav: malformed sound",
		"play .":                                      "is a folder",
		"play DISC.cue":                               "as in DISC.cue:2",
		"play DISC.cue:1":                             "data track",
		"play SAMPLES.HQR":                            "as in SAMPLES.HQR:0",
		"play 1":                                      "not in the archive",
		"play EN_000:1.3":                             "has 2 parts",
		"play DISC.bin/TWINSEN":                       "is a folder",
		"play TADPCM1":                                "the US CD has no TADPCM1",
		"play --game nowhere 0":                       "nowhere: ",
		"play --disc junk.wav 0":                      "not a disc image",
		"info junk.cue":                               "cue sheet",
		"run nothing":                                 "bazaar",
		"run DISC.bin":                                "not a script",
		"render empty.ail -o x.wav":                   "add a wait",
		"render storm --plot x.svg":                   "end in .png",
		"render storm -o x.png":                       "--plot",
		"decode @drum -":                              "standard output",
		"decode @drum . --force":                      "not a regular file",
		"decode @drum no/x.wav":                       "cannot write no/x.wav",
		"encode @drum x.wav --codec mp3":              "ima or ms",
		"encode @drum x.wav --codec ima --xaudio2":    "only MS",
		"encode @drum x.wav --block-size 101":         "multiple of 4",
		"encode @drop x.wav --block-size 4096 --loop": "smaller --block-size",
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
	enter(t, disctest.Files{"old.wav": []byte("old")})
	for _, line := range []string{"decode -f @theme old.wav", "encode @theme new.wav", "render storm -o new.wav --plot new.png", "demo"} {
		ailtestWith(t, func(a *app) { // at the first sign of progress
			ctx, cancel := context.WithCancel(a.ctx)
			a.ctx, a.barDue, a.columns = ctx, time.Time{}, func() int { cancel(); return 0 }
		}, strings.Fields(line)...).gives(exitInterrupted, "interrupted")
	}
	if holds(t, "old.wav"); string(content(t, "old.wav")) != "old" {
		t.Error("the old file has changed")
	}
}

func TestProgressIsOnlyForTerminals(t *testing.T) {
	enter(t, nil)
	for columns, want := range map[int]string{0: "", 36: "\r[===       ] 0:00.74 / 0:02.00\r\r" + strings.Repeat(" ", 30) + "\r"} {
		r := ailtestWith(t, func(a *app) {
			a.barDue, a.columns = time.Time{}, func() int { a.barDue = time.Now().Add(time.Hour); return columns }
		}, "decode", "-f", "@rain", "out.wav").gives(0)
		if got := r.err.String(); got != want {
			t.Errorf("with %d columns: got %q, want %q", columns, got, want)
		}
	}
}
