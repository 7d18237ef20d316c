package null_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
)

// source counts what is pulled, and plays a sound of a given length.
type source struct {
	mu                  sync.Mutex
	frames, wakes, left int
	pulledAt, endedAt   time.Time
}

func (s *source) pull(stereo []float32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(stereo)
	frames := len(stereo) / driver.Channels
	s.frames += frames
	if now := time.Now(); !now.Equal(s.pulledAt) {
		s.wakes++
		s.pulledAt = now
	}
	if s.left > 0 {
		stereo[0] = 1
		s.left -= frames
		s.endedAt = time.Now()
	}
}

// after calls f with the source locked, once d has passed.
func (s *source) after(d time.Duration, f func()) {
	time.Sleep(d)
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

func TestKeepsTimeAndRestsInSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms, length = time.Millisecond, 500 * time.Millisecond
		s, opened := new(source), time.Now()
		stream, err := null.Driver{}.Open(0, s.pull)
		if err != nil {
			t.Fatal(err)
		}
		defer stream.Close()

		s.after(10*time.Second, func() {
			if s.wakes > 101 {
				t.Errorf("woke %d times in 10 s of silence", s.wakes)
			}
		})
		for wait := ms; wait < 200*ms; wait += 7 * ms {
			var began time.Time
			s.after(wait, func() { s.left, began = driver.Frames(length), time.Now() })
			s.after(time.Second, func() {
				if lasted := s.endedAt.Sub(began); lasted < length-21*ms || lasted > length+125*ms {
					t.Errorf("a sound of %v lasted %v", length, lasted)
				}
				if ahead := driver.Duration(s.frames) - time.Since(opened); ahead < -25*ms || ahead > 121*ms {
					t.Errorf("%v ahead of the clock", ahead)
				}
			})
		}
	})
}
