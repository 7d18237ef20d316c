// Package devicetest tests sound drivers in real time. On Linux it starts a private PulseAudio or PipeWire server,
// plays to it through a driver, and listens to what comes out. A driver's test describes a [Setup], and runs the
// common scenarios and its own with it.
package devicetest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
)

// patience is how long a test waits for something that should take a few seconds at most.
const patience = 30 * time.Second

// Check ends the test if err is not nil.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// WantLine ends the test unless err is an error of one line that contains part.
func WantLine(tb testing.TB, err error, part string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
		tb.Fatalf("got %q, want an error of one line with %q", err, part)
	}
}

// Eventually waits until holds returns true, and ends the test if that takes half a minute.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			stacks := make([]byte, 1<<16)
			tb.Fatalf("gave up waiting until %s\n%s", what, stacks[:runtime.Stack(stacks, true)])
		}
	}
}

// Player uses an Output as a program would. It plays a constant level on the left channel, and fails the test if
// the Output breaks a promise that it makes to the render function.
type Player struct {
	*backend.Output
	tb testing.TB

	// Panics makes the render function panic.
	Panics atomic.Bool

	level                   atomic.Value // holds a float32
	frames                  atomic.Int64
	rendering, closed, idle atomic.Bool

	mu      sync.Mutex // guards reports and notices
	reports []error
	notices []string
}

// TryPlay opens an Output that plays level. It sets the Report, Notice and Idle fields of cfg itself.
func TryPlay(tb testing.TB, cfg backend.Config, level float32) (*Player, error) {
	p := &Player{tb: tb}
	p.SetLevel(level)
	cfg.Report = func(err error) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.reports = append(p.reports, err)
	}
	cfg.Notice = func(event string) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.notices = append(p.notices, event)
	}
	cfg.Idle = p.idle.Load
	var err error
	p.Output, err = backend.Open(cfg, p.render)
	p.closed.Store(err != nil)
	return p, err
}

// Play is like TryPlay, but ends the test on an error, and closes the Output when the test ends.
func Play(tb testing.TB, cfg backend.Config, level float32) *Player {
	tb.Helper()
	p, err := TryPlay(tb, cfg, level)
	Check(tb, err)
	tb.Cleanup(func() { _ = p.Close() })
	return p
}

func (p *Player) render(stereo []float32) {
	overlaps := p.rendering.Swap(true)
	defer p.rendering.Store(false)
	if overlaps {
		p.tb.Error("calls of render overlap")
	}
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
	if p.Panics.Load() {
		panic("bad\nmixer")
	}
}

// SetLevel changes the level that is played.
func (p *Player) SetLevel(level float32) { p.level.Store(level) }

// SetIdle either plays silence and lets the Output suspend its stream, or wakes the Output and plays 0.5.
func (p *Player) SetIdle(idle bool) {
	p.idle.Store(idle)
	if idle {
		p.SetLevel(0)
	} else {
		p.SetLevel(0.5)
		p.Wake()
	}
}

// Close closes the Output. Any later call of the render function fails the test.
func (p *Player) Close() error {
	defer p.closed.Store(true)
	return p.Output.Close()
}

// Rendered returns the length of all sound that has been rendered.
func (p *Player) Rendered() time.Duration { return driver.Duration(int(p.frames.Load())) }

// Reports returns what Config.Report has been given so far.
func (p *Player) Reports() []error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.reports)
}

// Notices returns what Config.Notice has been given so far.
func (p *Player) Notices() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.notices)
}

// WantReports checks all reports so far, each by a part of its text. An empty string stands for a nil report.
func (p *Player) WantReports(want ...string) {
	p.tb.Helper()
	got := p.Reports()
	if len(got) != len(want) {
		p.tb.Fatalf("reports are %q, want %q", got, want)
	}
	for i, err := range got {
		if want[i] != "" {
			WantLine(p.tb, err, want[i])
		} else if err != nil {
			p.tb.Errorf("report %d is %q, want nil", i, err)
		}
	}
}

// Advance waits until more than d of further sound has been rendered.
func (p *Player) Advance(d time.Duration) {
	p.tb.Helper()
	until := p.Rendered() + d
	Eventually(p.tb, "more sound is rendered", func() bool { return p.Rendered() > until })
}

// AwaitSuspended makes the Player idle, and waits until rendering has stopped.
func (p *Player) AwaitSuspended() {
	p.tb.Helper()
	p.SetIdle(true)
	Eventually(p.tb, "rendering stops", func() bool {
		before := p.Rendered()
		time.Sleep(500 * time.Millisecond)
		return p.Rendered() == before
	})
}

// AwaitReport waits until any report contains part. It allows other reports, which a busy machine may cause.
func (p *Player) AwaitReport(part string) {
	p.tb.Helper()
	Eventually(p.tb, "there is a report of "+part, func() bool { return strings.Contains(fmt.Sprint(p.Reports()), part) })
}

// AwaitSteady waits until the status and the last report both say that the device is lost, or both say that it works,
// and half a second is then rendered without a new report.
func (p *Player) AwaitSteady(lost bool) {
	p.tb.Helper()
	Eventually(p.tb, fmt.Sprint("Lost stays ", lost), func() bool {
		reports := p.Reports()
		reportedLost := len(reports) > 0 && reports[len(reports)-1] != nil
		if p.Status().Lost != lost || reportedLost != lost {
			return false
		}
		p.Advance(500 * time.Millisecond)
		return len(p.Reports()) == len(reports)
	})
}
