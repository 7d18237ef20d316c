package backend_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/null"
)

// withFake runs test on a fake clock, playing to a fake device. Synctest fails it if any goroutine is left running.
func withFake(t *testing.T, test func(t *testing.T, f *fake, p *devicetest.Player)) {
	synctest.Test(t, func(t *testing.T) {
		f := new(fake)
		p := devicetest.Play(t, backend.Config{Driver: f}, 0.5)
		time.Sleep(time.Second + ms) // The extra millisecond keeps the test from running at the same instant as a pull.
		test(t, f, p)
		devicetest.Check(t, p.Close())
		if open := f.peek().open; open != 0 {
			t.Errorf("%d streams are left open", open)
		}
	})
}

// wantRealTime checks that as much is rendered as time passes during wait.
func wantRealTime(t *testing.T, p *devicetest.Player, wait func()) {
	t.Helper()
	rendered, began := p.Rendered(), time.Now()
	wait()
	rendered, passed := p.Rendered()-rendered, time.Since(began)
	if (rendered - passed).Abs() > 100*ms {
		t.Errorf("rendered %v in %v", rendered, passed)
	}
}

func sleep(d time.Duration) func() { return func() { time.Sleep(d) } }

var errUnplugged = errors.New("unplugged\nby hand")

func TestHealthyDeviceIsLeftAlone(t *testing.T) {
	for _, fast := range []time.Duration{0, 10 * time.Microsecond, -10 * time.Microsecond} { // The clocks differ by 0.1%.
		withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
			wantRealTime(t, p, func() { f.during(time.Minute, faults{fast: fast}) })
			want := backend.Status{Driver: "fake", Device: "speaker", Latency: fakeLatency}
			if got := p.Status(); got != want || len(f.peek().asked) != 1 || f.peek().heard != 0.5 {
				t.Errorf("status is %+v, want %+v; opened with %v", got, want, f.peek().asked)
			}
			p.WantReports()
		})
	}
}

func TestLatencyIsClamped(t *testing.T) {
	for given, want := range map[time.Duration]time.Duration{
		-ms: 0, 0: 0, 1: backend.MinLatency, 5 * ms: 5 * ms, time.Hour: backend.MaxLatency,
	} {
		f := new(fake)
		devicetest.Check(t, devicetest.Play(t, backend.Config{Driver: f, Latency: given}, 0).Close())
		if got := f.peek().asked[0]; got != want {
			t.Errorf("for %v the driver was asked for %v, want %v", given, got, want)
		}
	}
}

type panickyDriver struct{ null.Driver }

func (panickyDriver) Open(time.Duration, func([]float32)) (driver.Stream, error) {
	panic("bad setting")
}

func TestOpenFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fake{faults: faults{refuse: errUnplugged}}
		_, err := devicetest.TryPlay(t, backend.Config{Driver: f}, 0)
		devicetest.WantLine(t, err, "cannot open the sound device (fake): unplugged; by hand")
		if !errors.Is(err, errUnplugged) {
			t.Error("the cause is not wrapped")
		}
		_, err = devicetest.TryPlay(t, backend.Config{Driver: panickyDriver{}}, 0)
		devicetest.WantLine(t, err, "bad setting")
		_, err = backend.Open(backend.Config{Driver: f}, nil)
		devicetest.WantLine(t, err, "render")
	})
}

func TestOpenGivesUpAndClosesLateStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := make(chan struct{})
		f := &fake{faults: faults{hang: hang}}
		began := time.Now()
		_, err := devicetest.TryPlay(t, backend.Config{Driver: f}, 0)
		devicetest.WantLine(t, err, "no answer")
		if waited := time.Since(began); waited >= 3*time.Second {
			t.Errorf("waited %v", waited)
		}
		close(hang)
		time.Sleep(time.Second)
		if len(f.peek().asked) != 1 || f.peek().open != 0 {
			t.Error("the stream that opened late was not closed")
		}
	})
}

func TestLossIsReportedOnceAndSoundReturns(t *testing.T) {
	for cause, fault := range map[string]faults{
		"unplugged":      {gone: errUnplugged, refuse: errUnplugged, frozen: true},
		"stopped asking": {frozen: true}, // This device can be reopened, but stays dead.
	} {
		withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
			var reports []string
			for range 2 {
				f.set(fault)
				f.forget()
				before := p.Rendered()
				time.Sleep(time.Minute)
				// Each reopening of a dead device holds the timer back for up to a second, which it then makes up.
				if rendered := p.Rendered() - before; (rendered - time.Minute).Abs() > time.Second {
					t.Errorf("rendered %v in a minute", rendered)
				}
				reports = append(reports, cause)
				p.WantReports(reports...)
				if !p.Status().Lost {
					t.Error("the status does not show the loss")
				}

				f.set(faults{})
				time.Sleep(time.Second)
				if f.peek().heard != 0.5 {
					t.Error("sound is not back within a second")
				}
				wantRealTime(t, p, sleep(2*time.Second))
				reports = append(reports, "")
				p.WantReports(reports...)
				if s := p.Status(); s.Lost || s.Latency != fakeLatency || f.peek().open != 1 {
					t.Errorf("status is %+v, with %d streams", s, f.peek().open)
				}
			}
		})
	}
}

func TestFinalLossIsNotReopened(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.during(2*time.Second, faults{gone: fmt.Errorf("shut down; %w", driver.ErrFinal)})
		wantRealTime(t, p, sleep(time.Minute))
		p.WantReports("shut down")
		if opens := len(f.peek().asked); opens != 1 {
			t.Errorf("opened %d times", opens)
		}
	})
}

func TestShortStallIsNoLoss(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		before := p.Rendered()
		f.during(200*ms, faults{frozen: true})
		if p.Rendered() != before {
			t.Error("sound was dropped in a stall of 200 ms")
		}
		time.Sleep(time.Second)
		wantRealTime(t, p, func() { f.during(1500*ms, faults{frozen: true}) })
		time.Sleep(time.Second)
		p.WantReports()
		if s := p.Status(); s.Underruns != 2 || len(f.peek().asked) != 1 {
			t.Errorf("status is %+v; opened with %v", s, f.peek().asked)
		}
	})
}

func TestHungDriverStopsNeitherTimeNorClose(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		hang := make(chan struct{})
		f.set(faults{hang: hang, frozen: true})
		wantRealTime(t, p, sleep(10*time.Second))
		devicetest.WantLine(t, p.Close(), "no answer")
		f.set(faults{})
		time.Sleep(time.Second) // The device pulls again, and those pulls must not reach render.
		close(hang)
	})
}

func TestCloseWaitsForRenderButNotForEver(t *testing.T) {
	for length, wantErr := range map[time.Duration]bool{500 * ms: false, time.Minute: true} {
		synctest.Test(t, func(t *testing.T) {
			entered, finished := make(chan struct{}), make(chan struct{})
			out, err := backend.Open(backend.Config{Driver: new(fake)}, func([]float32) {
				time.Sleep(ms)
				close(entered)
				time.Sleep(length)
				close(finished)
			})
			devicetest.Check(t, err)
			<-entered
			began := time.Now()
			if err := out.Close(); (err != nil) != wantErr || time.Since(began) != min(length, time.Second) {
				t.Errorf("with a render of %v, Close gave %v after %v", length, err, time.Since(began))
			}
			<-finished
		})
	}
}

func TestPanicIsSilenceAndOneReport(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		p.Panics.Store(true)
		wantRealTime(t, p, sleep(time.Second))
		if heard := f.peek().heard; heard != 0 {
			t.Errorf("the device got %v", heard)
		}
		wantRealTime(t, p, func() { f.during(time.Second, faults{frozen: true}) })
		p.Panics.Store(false)
		time.Sleep(time.Second)
		if heard := f.peek().heard; heard != 0.5 || p.Status().Lost {
			t.Errorf("the device got %v; status is %+v", heard, p.Status())
		}
		p.WantReports("panic: bad; mixer")
	})
}

// stutter freezes the device for that long once in each period.
func (f *fake) stutter(times int, length, period time.Duration) {
	for range times {
		f.during(length, faults{frozen: true})
		time.Sleep(period - length)
	}
}

func wantLatency(t *testing.T, p *devicetest.Player, want time.Duration) {
	t.Helper()
	if s := p.Status(); s.Latency != want {
		t.Fatalf("status is %+v, want a latency of %v", s, want)
	}
}

func TestBufferGrowsToCoverTheLagAndComesDownInSilence(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.stutter(4, 30*ms, 20*time.Second)
		f.stutter(2, 30*ms, 2*time.Second)
		wantLatency(t, p, fakeLatency)
		f.stutter(1, 30*ms, 2*time.Second)
		wantLatency(t, p, 180*ms)
		f.stutter(10, 30*ms, 2*time.Second)
		f.stutter(9, 200*ms, 2*time.Second)
		time.Sleep(10 * time.Minute)
		wantLatency(t, p, backend.MaxLatency)
		if got := p.Status().Underruns; got != 16 {
			t.Errorf("counted %d underruns, want 16", got)
		}

		p.AwaitSuspended()
		if got, want := f.peek().asked, []time.Duration{0, 180 * ms, backend.MaxLatency, 0}; !slices.Equal(got, want) {
			t.Errorf("opened with %v, want %v", got, want)
		}
		p.WantReports()
		wantNotices(t, p, "from 20 to 180 ms", "from 180 to 250 ms", "from 250 to 20 ms")
	})
}

// wantNotices checks all notices so far, each by a part of its text.
func wantNotices(t *testing.T, p *devicetest.Player, want ...string) {
	t.Helper()
	if got := p.Notices(); !slices.EqualFunc(got, want, strings.Contains) {
		t.Fatalf("the notices are %q, want %q", got, want)
	}
}

func TestBufferStaysLargeWhileThePullsAreStillLate(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		for range 5 {
			p.SetIdle(false)
			f.stutter(10, 30*ms, 300*ms)
			p.SetIdle(true)
			f.stutter(10, 30*ms, 300*ms)
		}
		if asked := f.peek().asked; len(asked) < 2 || !slices.IsSorted(asked) {
			t.Errorf("opened with %v", asked)
		}
	})
}

func TestHaltsDoNotEnlargeTheBuffer(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.stutter(6, time.Second, 2*time.Second)
		if s := p.Status(); s.Latency != fakeLatency || s.Underruns != 6 {
			t.Errorf("status is %+v", s)
		}
	})
}

func TestServersOwnCountDecides(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.describe(func(info *driver.Info) { info.CountsUnderruns = true })
		f.stutter(6, 30*ms, time.Second)
		f.describe(func(info *driver.Info) { info.CountsUnderruns, info.Underruns = true, 5 })
		time.Sleep(time.Second)
		if s := p.Status(); s.Latency != fakeLatency || s.Underruns != 5 {
			t.Errorf("status is %+v", s)
		}
	})
}

func TestBufferThatCannotGrowIsReopenedOnce(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.describe(func(info *driver.Info) { info.Latency, info.Margin = fakeLatency, fakeLatency/2 })
		f.stutter(20, 20*ms, time.Second)
		if asked := f.peek().asked; len(asked) != 2 {
			t.Errorf("opened with %v", asked)
		}
		wantNotices(t, p)
	})
}

func TestMoveToAnotherDeviceIsNoUnderrun(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.describe(func(info *driver.Info) { info.Device = "headset" })
		f.stutter(1, 100*ms, time.Second)
		if s := p.Status(); s.Device != "headset" || s.Underruns != 0 {
			t.Errorf("status is %+v", s)
		}
	})
}

func TestStarvingDeviceCountsAsUnderruns(t *testing.T) {
	withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
		f.during(2*time.Second, faults{fast: -ms}) // No single pull is very late, but there are too few of them.
		if s := p.Status(); s.Underruns < 3 || s.Latency == fakeLatency {
			t.Errorf("status is %+v", s)
		}
	})
}

func TestAnyRunOfFaultsEndsInSound(t *testing.T) {
	for seed := range uint64(30) {
		withFake(t, func(t *testing.T, f *fake, p *devicetest.Player) {
			random := rand.New(rand.NewPCG(seed, 0))
			kinds := []faults{{}, {frozen: true}, {gone: errUnplugged}, {refuse: errUnplugged}, {fast: -2 * ms}}
			for range 10 {
				f.during(time.Duration(random.Int64N(int64(3*time.Second))), kinds[random.IntN(len(kinds))])
			}
			time.Sleep(3 * time.Second)
			p.SetLevel(0.25)
			wantRealTime(t, p, sleep(time.Second))
			reports := p.Reports()
			for i, err := range reports {
				if (err == nil) != (i%2 == 1) {
					t.Fatalf("seed %d: losses and returns do not alternate: %v", seed, reports)
				}
			}
			if s := p.Status(); s.Lost || len(reports)%2 != 0 || s.Latency > backend.MaxLatency || f.peek().heard != 0.25 {
				t.Errorf("seed %d: status is %+v after %v", seed, s, reports)
			}
		})
	}
}

func TestThousandRoundsLeaveNoGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for range 1000 {
			p := devicetest.Play(t, backend.Config{Driver: null.Driver{}}, 0.5)
			time.Sleep(60 * ms)
			devicetest.Check(t, p.Close())
			if p.Rendered() == 0 {
				t.Fatal("nothing was rendered")
			}
		}
	})
}
