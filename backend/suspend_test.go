package backend_test

import (
	"cmp"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
)

func (s *fakeStream) Suspend() { s.suspended.Store(true) }

func (s *fakeStream) Resume() error {
	now := s.answer()
	s.suspended.Store(false)
	return cmp.Or(now.refuse, now.refuseResume)
}

// withSuspended runs test on a player that has been idle for so long that its stream is suspended.
func withSuspended(t *testing.T, test func(t *testing.T, f *fake, p *devicetest.Player)) {
	synctest.Test(t, func(t *testing.T) {
		f := new(fake)
		p := devicetest.Play(t, backend.Config{Driver: f}, 0.5)
		time.Sleep(time.Second + ms)
		p.SetIdle(true)
		wantRealTime(t, p, sleep(700*ms))
		time.Sleep(time.Second)
		before := p.Rendered()
		time.Sleep(time.Minute)
		if p.Rendered() != before {
			t.Fatalf("rendered %v while suspended", p.Rendered()-before)
		}
		test(t, f, p)
	})
}

func TestSuspensionIsNeitherALossNorAnUnderrun(t *testing.T) {
	withSuspended(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		p.SetIdle(false)
		time.Sleep(11 * ms)
		if f.peek().heard != 0.5 {
			t.Error("the first sound after the suspension is late")
		}
		wantRealTime(t, p, sleep(5*time.Second))
		p.WantReports()
		if p.Status().Underruns != 0 || len(f.peek().asked) != 1 {
			t.Errorf("status is %+v after %d openings", p.Status(), len(f.peek().asked))
		}
	})
}

func TestShortSoundsKeepTheStreamRunning(t *testing.T) {
	withSuspended(t, func(t *testing.T, _ *fake, p *devicetest.Player) {
		wantRealTime(t, p, func() {
			for range 20 {
				p.SetIdle(false)
				p.SetIdle(true)
				time.Sleep(700 * ms)
			}
		})
	})
}

func TestTimeGoesOnIfTheDeviceWentWhileSuspended(t *testing.T) {
	for name, fault := range map[string]faults{
		"frozen": {frozen: true}, "refusing": {refuse: errUnplugged}, "gone": {gone: errUnplugged, frozen: true}, "hung": {},
	} {
		withSuspended(t, func(t *testing.T, f *fake, p *devicetest.Player) {
			if name == "hung" {
				fault.hang = make(chan struct{}) // Synctest needs the channel to be made inside its test.
			}
			f.set(fault)
			time.Sleep(time.Second)
			before := p.Rendered()
			p.SetIdle(false)
			time.Sleep(20 * time.Second)
			if (p.Rendered() - before - 20*time.Second).Abs() > time.Second {
				t.Errorf("%s: rendered %v in 20 s", name, p.Rendered()-before)
			}
			f.set(faults{})
			if fault.hang != nil {
				close(fault.hang)
			}
			time.Sleep(5 * time.Second)
			if f.peek().heard != 0.5 || p.Status().Lost {
				t.Errorf("%s: sound is not back", name)
			}
		})
	}
}

func TestDeviceThatCameBackIsReopenedAtOnce(t *testing.T) {
	withSuspended(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.set(faults{refuseResume: errUnplugged})
		before := p.Rendered()
		p.SetIdle(false)
		time.Sleep(11 * ms)
		if heard, rendered := f.peek().heard, p.Rendered()-before; heard != 0.5 || rendered > 20*ms {
			t.Errorf("the device plays %v after %v was rendered", heard, rendered)
		}
	})
}
