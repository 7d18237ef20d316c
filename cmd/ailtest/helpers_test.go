package main

import (
	"bytes"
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

// A run is the result of running ailtest once, inside the test's process.
type run struct {
	t        *testing.T
	args     []string
	code     int
	out, err bytes.Buffer
}

func ailtest(t *testing.T, args ...string) *run { return ailtestWith(t, func(*app) {}, args...) }

// ailtestWith lets change adjust the app, for example its input or its driver, before it runs.
func ailtestWith(t *testing.T, change func(*app), args ...string) *run {
	r := &run{t: t, args: args}
	a := &app{screen: newScreen(&r.out, &r.err), in: strings.NewReader(""), driver: noCard{}, ctx: t.Context(), processCtx: t.Context()}
	change(a)
	r.code = a.main(args)
	return r
}

// typing makes text the standard input.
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

// enter writes the files to a new folder, and makes that the working directory.
func enter(t *testing.T, files disctest.Files) { t.Chdir(files.Write(t)) }

// holds checks that the working directory holds exactly these names, which must be sorted.
func holds(t *testing.T, want ...string) {
	t.Helper()
	folderHolds(t, ".", want...)
}

func folderHolds(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder %s holds %q, want %q", dir, got, want)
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

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func decoded(t *testing.T, file []byte) ([]int16, sound.Info) {
	t.Helper()
	source, err := sound.OpenBytes(file)
	if err != nil {
		t.Fatal(err)
	}
	return disctest.Samples(t, source), source.Info()
}

// samples decodes the sound file at path.
func samples(t *testing.T, path string) []int16 {
	t.Helper()
	pcm, _ := decoded(t, content(t, path))
	return pcm
}

func builtinSamples(t *testing.T, name string) []int16 {
	t.Helper()
	pcm, _ := decoded(t, builtin.Sounds.Read(name))
	return pcm
}

// archiveOf builds an archive without using package hqr. Each entry lists the built-in sounds that
// are its parts. The first byte of a part is set to the number of parts that follow it.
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
			file = le.AppendUint32(file, uint32(len(part))) // the size
			file = le.AppendUint32(file, uint32(len(part))) // the stored size
			file = le.AppendUint16(file, 0)                 // no compression
			file = append(file, part...)
		}
	}
	le.PutUint32(file[4*len(entries):], uint32(len(file)))
	return file
}

// archives holds a small archive of each kind, at the path where the game keeps it.
var archives = disctest.Files{
	"SAMPLES.HQR":    archiveOf([]string{"drum"}, nil, []string{"bird"}),
	"VOX/EN_000.VOX": archiveOf(nil, []string{"drop", "drum"}, []string{"bird"}),
}

func withArchives(cd disctest.CD) disctest.CD {
	cd.Extra = archives
	return cd
}
