package ail_test

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// settle is the frames after which the delay and any ramp are over.
const settle = mixer.Delay + mixer.RampFrames

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A rig is a System with its files and its log at hand.
type rig struct {
	*ail.System
	t     failer
	files fstest.MapFS

	mu    sync.Mutex
	lines []string
}

func newRig(t failer, open func(ail.Config) *ail.System) *rig {
	r := &rig{t: t, files: fstest.MapFS{}}
	r.System = open(ail.Config{FS: r.files, Logger: ail.NewLineLogger(func(line string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.lines = append(r.lines, line)
	})})
	t.Cleanup(func() { r.must(r.Close()) })
	return r
}

func offline(t failer) *rig { return newRig(t, ail.OpenOffline) }

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

// log returns what has been logged since it was last asked.
func (r *rig) log() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() { r.lines = nil }()
	return strings.Join(r.lines, "\n")
}

func (r *rig) write(name string, data []byte) string {
	r.files[name] = &fstest.MapFile{Data: data}
	return name
}

func (r *rig) play(data []byte, user uint32, repeat int) sample.Handle {
	r.t.Helper()
	handle, err := r.PlaySample(data, user, sample.PitchbendNormal, repeat, sample.MaxVolume, sample.PanCentre)
	r.must(err)
	return handle
}

func (r *rig) render(frames int) []float32 {
	out := slices.Repeat([]float32{7}, 2*frames)
	r.Render(out)
	return out
}

// hears lets things settle, and checks the last frame.
func (r *rig) hears(left, right float64) {
	r.t.Helper()
	last := r.render(settle + 1)[2*settle:]
	if math.Abs(float64(last[0])-left) > 1e-4 || math.Abs(float64(last[1])-right) > 1e-4 {
		r.t.Fatalf("heard %v, want [%v %v]", last, left, right)
	}
}

func want[T comparable](t failer, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func constant(level float64, frames int) []byte {
	return signal.WAV(ail.SampleRate, 1, signal.Constant(level, frames))
}

func logHolds(t *testing.T, log string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(log, part) {
			t.Errorf("no %q in the log:\n%s", part, log)
		}
	}
}
