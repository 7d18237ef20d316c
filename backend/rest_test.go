package backend_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
)

func (s *fakeStream) Rest() { s.resting.Store(true) }

func (s *fakeStream) Wake() error {
	err := s.answer().refuse
	s.resting.Store(false)
	return err
}

// withRest runs test on a player that has fallen silent and come to rest.
func withRest(t *testing.T, test func(f *fake, p *player)) {
	synctest.Test(t, func(t *testing.T) {
		f := new(fake)
		p := play(t, backend.Config{Driver: f}, 0.5)
		time.Sleep(time.Second + ms)
		p.setIdle(true)
		p.wantRealTime(sleep(700 * ms))
		time.Sleep(time.Second)
		before := p.rendered()
		if time.Sleep(time.Minute); p.rendered() != before {
			t.Fatalf("rendered %v at rest", p.rendered()-before)
		}
		test(f, p)
	})
}

func TestRestIsNeitherALossNorAnUnderrun(t *testing.T) {
	withRest(t, func(f *fake, p *player) {
		p.setIdle(false)
		if time.Sleep(11 * ms); f.peek().heard != 0.5 {
			t.Error("the sound after a rest is late")
		}
		p.wantRealTime(sleep(5 * time.Second))
		if p.wantReports(); p.Status().Underruns != 0 || len(f.peek().asked) != 1 {
			t.Errorf("status is %+v after %d openings", p.Status(), len(f.peek().asked))
		}
	})
}

func TestShortSoundsPutOffTheRest(t *testing.T) {
	withRest(t, func(_ *fake, p *player) {
		p.wantRealTime(func() {
			for range 20 {
				p.setIdle(false)
				p.setIdle(true)
				time.Sleep(700 * ms)
			}
		})
	})
}

func TestTimeGoesOnIfTheDeviceWentDuringARest(t *testing.T) {
	for name, fault := range map[string]faults{
		"frozen": {frozen: true}, "refusing": {refuse: errUnplugged}, "gone": {gone: errUnplugged, frozen: true}, "hung": {},
	} {
		withRest(t, func(f *fake, p *player) {
			if name == "hung" {
				fault.hang = make(chan struct{}) // inside the bubble
			}
			f.set(fault)
			time.Sleep(time.Second)
			before := p.rendered()
			p.setIdle(false)
			if time.Sleep(5 * time.Second); (p.rendered() - before - 5*time.Second).Abs() > 250*ms {
				t.Errorf("%s: rendered %v in 5 s", name, p.rendered()-before)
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
