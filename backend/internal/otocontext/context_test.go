package otocontext_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/internal/otocontext"
)

// contextDriver makes a driver of a Context.
type contextDriver struct{ *otocontext.Context }

func (contextDriver) Name() string { return "oto" }

// withFake plays through a fake oto on that system for a second of fake time, and then runs test.
func withFake(t *testing.T, system string, f *fakeOto, test func(t *testing.T, p *devicetest.Player)) {
	synctest.Test(t, func(t *testing.T) {
		f.done = make(chan struct{})
		defer close(f.done)
		c := &otocontext.Context{Layout: otocontext.LayoutOf(system)}
		c.SetCreate(f.create)
		if system == "windows" {
			c.CheckDevice = f.checkDevice
		}
		p := devicetest.Play(t, backend.Config{Driver: contextDriver{c}}, 0.5)
		time.Sleep(time.Second + ms/2)
		test(t, p)
	})
}

func wantPlaying(t *testing.T, f *fakeOto, gaps int) {
	t.Helper()
	if s := f.peek(); s.level != 0.5 || s.gaps != gaps {
		t.Errorf("the device plays %v after %d gaps, want 0.5 after %d", s.level, s.gaps, gaps)
	}
}

func TestDefaultBuffers(t *testing.T) {
	for name, c := range map[string]struct {
		system             string
		device             func(time.Duration) (queue, period time.Duration)
		minQueue, maxDelay time.Duration
	}{
		"WASAPI":    {"windows", wasapi, 22 * ms, 34 * ms},
		"WinMM":     {"windows", winMM, 60 * ms, 72 * ms},
		"CoreAudio": {"darwin", coreAudio, driver.Duration(4 * 1536), 180 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			f := &fakeOto{device: c.device}
			withFake(t, c.system, f, func(t *testing.T, p *devicetest.Player) {
				p.AwaitSuspended()
				time.Sleep(time.Second)
				if !f.peek().suspended {
					t.Error("the context runs while there is nothing to play")
				}
				p.SetIdle(false)
				time.Sleep(30 * time.Second)
				wantPlaying(t, f, 0)
				if queue, delay := f.peek().queue, f.delay(); queue < c.minQueue || delay > c.maxDelay || p.Status().Underruns != 0 {
					t.Errorf("the queue is %v and the delay %v; the status is %+v", queue, delay, p.Status())
				}
			})
		})
	}
}

func TestPlayerGrowsAfterOneGap(t *testing.T) {
	for system, f := range map[string]*fakeOto{"windows": {device: wasapi}, "darwin": {device: coreAudio}} {
		withFake(t, system, f, func(t *testing.T, p *devicetest.Player) {
			for range 20 {
				f.change(func(s *fakeState) { s.late = 1 })
				time.Sleep(time.Second)
			}
			wantPlaying(t, f, 1)
			if s := p.Status(); (s.Latency - f.delay()).Abs() > ms {
				t.Errorf("%s: the delay is %v, and the status is %+v", system, f.delay(), s)
			}
		})
	}
}

func TestSoundReturnsAfterUnplugging(t *testing.T) {
	f := &fakeOto{device: wasapi}
	withFake(t, "windows", f, func(t *testing.T, p *devicetest.Player) {
		latency := p.Status().Latency
		f.change(func(s *fakeState) { s.unplugged = true })
		time.Sleep(time.Minute)
		p.WantReports("no playback device")
		f.change(func(s *fakeState) { s.unplugged = false })
		time.Sleep(time.Second)
		wantPlaying(t, f, 0)
		time.Sleep(time.Second)
		p.WantReports("no playback device", "")
		if s := p.Status(); s.Latency != latency {
			t.Errorf("the status is %+v, want a latency of %v", s, latency)
		}
	})
}

func TestDeadContextIsReported(t *testing.T) {
	for cause, kill := range map[string]func(*fakeState){
		"service stopped": func(s *fakeState) { s.err = errors.New("service stopped") },
		"stopped asking":  func(s *fakeState) { s.late = 1 << 30 },
	} {
		f := &fakeOto{device: wasapi}
		withFake(t, "windows", f, func(_ *testing.T, p *devicetest.Player) {
			f.change(kill)
			time.Sleep(6 * time.Second)
			p.WantReports(cause)
		})
	}
}

// ALSA's dmix takes 2048 frames at a time, whatever was asked for.
func TestPlayerGrowsToALongPeriod(t *testing.T) {
	f := &fakeOto{device: func(time.Duration) (queue, period time.Duration) {
		return 2 * driver.Duration(2048), driver.Duration(2048)
	}}
	synctest.Test(t, func(t *testing.T) {
		f.done = make(chan struct{})
		defer close(f.done)
		c := &otocontext.Context{Layout: otocontext.LayoutOf("linux")}
		c.SetCreate(f.create)
		devicetest.Play(t, backend.Config{Driver: contextDriver{c}, Latency: 20 * ms}, 0.5)
		time.Sleep(2 * time.Second)
		gaps := f.peek().gaps
		time.Sleep(time.Minute)
		wantPlaying(t, f, gaps)
	})
}

func TestContextIsNotCreatedWithoutADevice(t *testing.T) {
	f := &fakeOto{device: wasapi, state: fakeState{unplugged: true}}
	c := &otocontext.Context{Layout: otocontext.LayoutOf("windows"), CheckDevice: f.checkDevice}
	c.SetCreate(f.create)
	_, err := c.Open(0, func([]float32) {})
	devicetest.WantLine(t, err, "no playback device")
	if f.peek().queue != 0 {
		t.Error("the process's one context is used up")
	}
}
