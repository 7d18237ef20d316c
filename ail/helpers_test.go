package ail_test

import (
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// settleFrames is how long the output takes to follow a call: the mixer's delay, and then a ramp.
const settleFrames = mixer.Delay + mixer.RampFrames

// tb is what testing.T, testing.B and rapid.T have in common.
type tb interface {
	audiotest.TB
	Fatalf(format string, args ...any)
}

// A fixture is a System under test, with the files that it can find and the lines that it has logged.
type fixture struct {
	*ail.System
	t     tb
	files fstest.MapFS
	clock *audiotest.System // It renders an offline System, and is nil for a live one.

	mu    sync.Mutex // It guards lines.
	lines []string
}

// newFixture returns a fixture with no System yet, and the Config to make one with.
func newFixture(t tb, options []func(*ail.Config)) (*fixture, ail.Config) {
	f := &fixture{t: t, files: fstest.MapFS{}}
	config := ail.Config{FS: f.files, Backend: null.Driver{}, Logger: ail.NewLineLogger(func(line string) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.lines = append(f.lines, line)
	})}
	for _, option := range options {
		option(&config)
	}
	return f, config
}

func offline(t tb, options ...func(*ail.Config)) *fixture {
	f, config := newFixture(t, options)
	f.clock = audiotest.NewWithConfig(t, config)
	f.System = f.clock.System
	return f
}

// headless returns a System that keeps real time, and whose driver has not been opened.
func headless(t tb, options ...func(*ail.Config)) *fixture {
	f, config := newFixture(t, options)
	f.System = ail.New(config)
	t.Cleanup(func() { f.must(f.Close()) })
	return f
}

// live returns a System that plays in real time, on the null backend unless an option says otherwise.
func live(t tb, options ...func(*ail.Config)) *fixture {
	f := headless(t, options...)
	f.must(f.InitSampleDriver())
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("%v", err)
	}
}

// takeLog returns what has been logged since it was last called.
func (f *fixture) takeLog() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	log := strings.Join(f.lines, "\n")
	f.lines = nil
	return log
}

// addFile makes a file that the System can find, and returns its name.
func (f *fixture) addFile(name string, data []byte) string {
	f.files[name] = &fstest.MapFile{Data: data}
	return name
}

// play starts a sample at normal pitch, full volume and centre pan.
func (f *fixture) play(data []byte, user uint32, repeat int) sample.Handle {
	f.t.Helper()
	handle, err := f.PlaySample(data, user, sample.PitchbendNormal, repeat, sample.MaxVolume, sample.PanCentre)
	f.must(err)
	return handle
}

func (f *fixture) render(frames int) []float32 { return f.clock.AdvanceFrames(frames).Stereo }

// wantOutput renders until the last call has taken full effect, and checks the level of the next frame.
func (f *fixture) wantOutput(left, right float64) {
	f.t.Helper()
	f.clock.AdvanceFrames(settleFrames+1).WantPeak(left, right)
}

func want[T comparable](t tb, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// constant returns a mono WAV file of a steady level, so that each output frame shows the gain.
func constant(level float64, frames int) []byte {
	return signal.WAV(ail.SampleRate, 1, signal.Constant(level, frames))
}

func readOgg(t testing.TB) []byte {
	data, err := os.ReadFile("../testdata/sweep.ogg")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantInLog(t *testing.T, log string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(log, part) {
			t.Errorf("no %q in the log:\n%s", part, log)
		}
	}
}
