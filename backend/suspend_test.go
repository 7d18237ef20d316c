package backend_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
)

func (s *fakeStream) Suspend() { s.resting.Store(true) }

func (s *fakeStream) Resume() error {
	err := s.answer().refuse
	s.resting.Store(false)
	return err
}

// withRest runs test on a player that has fallen silent and come to rest.
func withRest(t *testing.T, test func(t *testing.T, f *fake, p *devicetest.Player)) {
	synctest.Test(t, func(t *testing.T) {
		f := new(fake)
		p := devicetest.Play(t, backend.Config{Driver: f}, 0.5)
		time.Sleep(time.Second + ms)
		p.SetIdle(true)
		wantRealTime(t, p, sleep(700*ms))
		time.Sleep(time.Second)
		before := p.Rendered()
		if time.Sleep(time.Minute); p.Rendered() != before {
			t.Fatalf("rendered %v at rest", p.Rendered()-before)
		}
		test(t, f, p)
	})
}

func TestRestIsNeitherALossNorAnUnderrun(t *testing.T) {
	withRest(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		p.SetIdle(false)
		if time.Sleep(11 * ms); f.peek().heard != 0.5 {
			t.Error("the sound after a rest is late")
		}
		wantRealTime(t, p, sleep(5*time.Second))
		if p.WantReports(); p.Status().Underruns != 0 || len(f.peek().asked) != 1 {
			t.Errorf("status is %+v after %d openings", p.Status(), len(f.peek().asked))
		}
	})
}

func TestShortSoundsPutOffTheRest(t *testing.T) {
	withRest(t, func(t *testing.T, _ *fake, p *devicetest.Player) {
		wantRealTime(t, p, func() {
			for range 20 {
				p.SetIdle(false)
				p.SetIdle(true)
				time.Sleep(700 * ms)
			}
		})
	})
}

func TestTimeGoesOnIfTheDeviceWentDuringARest(t *testing.T) {
	for name, fault := range map[string]faults{
		"frozen": {frozen: true}, "refusing": {refuse: errUnplugged}, "gone": {gone: errUnplugged, frozen: true}, "hung": {},
	} {
		withRest(t, func(t *testing.T, f *fake, p *devicetest.Player) {
			if name == "hung" {
				fault.hang = make(chan struct{}) // inside the bubble
			}
			f.set(fault)
			time.Sleep(time.Second)
			before := p.Rendered()
			p.SetIdle(false)
			if time.Sleep(5 * time.Second); (p.Rendered() - before - 5*time.Second).Abs() > 250*ms {
				t.Errorf("%s: rendered %v in 5 s", name, p.Rendered()-before)
			}
			if f.set(faults{}); fault.hang != nil {
				close(fault.hang)
			}
			if time.Sleep(5 * time.Second); f.peek().heard != 0.5 || p.Status().Lost {
				t.Errorf("%s: sound is not back", name)
			}
		})
	}
}
