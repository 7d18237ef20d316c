package backend_test

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// player is a user of an Output. It plays a steady level on the left, and checks the promises made to render.
type player struct {
	*backend.Output
	tb testing.TB

	level                       atomic.Value // float32
	frames                      atomic.Int64
	busy, closed, panicky, idle atomic.Bool

	mu      sync.Mutex
	reports []error
}

func tryPlay(tb testing.TB, cfg backend.Config, level float32) (*player, error) {
	p := &player{tb: tb}
	p.level.Store(level)
	cfg.Report = func(err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.reports = append(p.reports, err)
	}
	cfg.Idle = p.idle.Load
	var err error
	if p.Output, err = backend.Open(cfg, p.render); err != nil {
		p.closed.Store(true)
	}
	return p, err
}

func play(tb testing.TB, cfg backend.Config, level float32) *player {
	tb.Helper()
	p, err := tryPlay(tb, cfg, level)
	check(tb, err)
	tb.Cleanup(func() { _ = p.close() })
	return p
}

func (p *player) render(stereo []float32) {
	if p.busy.Swap(true) {
		p.tb.Error("calls of render overlap")
	}
	defer p.busy.Store(false)
	if p.closed.Load() {
		p.tb.Error("render was called after Close")
	}
	if len(stereo)%2 != 0 {
		p.tb.Errorf("render was given %d samples", len(stereo))
	}
	level := p.level.Load().(float32)
	for i := 0; i+1 < len(stereo); i += 2 {
		stereo[i], stereo[i+1] = level, 0
	}
	p.frames.Add(int64(len(stereo) / 2))
	if p.panicky.Load() {
		panic("bad\nmixer")
	}
}

// setIdle falls silent, or plays at 0.5 again.
func (p *player) setIdle(idle bool) {
	if p.idle.Store(idle); idle {
		p.level.Store(float32(0))
	} else {
		p.level.Store(float32(0.5))
		p.Wake()
	}
}

func (p *player) close() error {
	defer p.closed.Store(true)
	return p.Close()
}

func (p *player) rendered() time.Duration { return driver.Duration(int(p.frames.Load())) }

func (p *player) reported() []error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.reports)
}

// wantReports checks all reports so far, by a part of each one's text; "" stands for nil.
func (p *player) wantReports(want ...string) {
	p.tb.Helper()
	got := p.reported()
	if len(got) != len(want) {
		p.tb.Fatalf("reports are %q, want %q", got, want)
	}
	for i, err := range got {
		if want[i] != "" {
			wantLine(p.tb, err, want[i])
		} else if err != nil {
			p.tb.Errorf("report %d is %q, want nil", i, err)
		}
	}
}

func wantLine(tb testing.TB, err error, part string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		tb.Fatalf("got %q, want an error of one line with %q", err, part)
	}
}
