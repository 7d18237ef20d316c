package backend_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/backend/driver"
)

const (
	ms          = time.Millisecond
	fakeLatency = 20 * ms
)

// faults is what is wrong with a fake device.
type faults struct {
	refuse       error         // Open and Resume return this error.
	refuseResume error         // Resume alone returns this error.
	gone         error         // Err returns this error.
	frozen       bool          // The device does not pull.
	fast         time.Duration // The device's clock gains this much at each pull.
	hang         chan struct{} // Every call blocks until this channel is closed.
}

// fake is a driver whose streams pull 10 ms at a time.
type fake struct {
	mu     sync.Mutex // mu guards all fields.
	faults faults
	asked  []time.Duration    // This is the latency of each successful Open.
	open   int                // This many streams are open.
	heard  float32            // The device last played this sample.
	adjust func(*driver.Info) // This changes what the streams say of themselves.
}

func (f *fake) describe(adjust func(*driver.Info)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.adjust = adjust
}

func (f *fake) set(now faults) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.faults = now
}

// during applies the faults for a while.
func (f *fake) during(d time.Duration, now faults) {
	f.set(now)
	time.Sleep(d)
	f.set(faults{})
}

// forget clears the record of the last sample that the device played.
func (f *fake) forget() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.heard = 0
}

// peek returns a copy of the state.
func (f *fake) peek() fake {
	f.mu.Lock()
	defer f.mu.Unlock()
	return fake{faults: f.faults, asked: slices.Clone(f.asked), open: f.open, heard: f.heard, adjust: f.adjust}
}

// answer returns the faults, once the device has stopped hanging.
func (f *fake) answer() faults {
	if hang := f.peek().faults.hang; hang != nil {
		<-hang
	}
	return f.peek().faults
}

func (*fake) Name() string { return "fake" }

func (f *fake) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	if err := f.answer().refuse; err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.asked = append(f.asked, latency)
	f.open++
	if latency == 0 {
		latency = fakeLatency
	}
	s := &fakeStream{fake: f, latency: latency, closed: make(chan struct{})}
	go s.run(pull)
	return s, nil
}

type fakeStream struct {
	*fake
	latency   time.Duration
	closed    chan struct{}
	suspended atomic.Bool
}

func (s *fakeStream) run(pull func([]float32)) {
	block := make([]float32, driver.Frames(10*ms)*driver.Channels)
	pull(block) // Even a dead device may fill its buffer once.
	for {
		select {
		case <-s.closed:
			return
		case <-time.After(10*ms - s.peek().faults.fast):
		}
		if !s.peek().faults.frozen && !s.suspended.Load() {
			pull(block)
			s.mu.Lock()
			s.heard = block[0]
			s.mu.Unlock()
		}
	}
}

func (s *fakeStream) Info() driver.Info {
	info := driver.Info{Device: "speaker", Latency: s.latency, Margin: s.latency / 2}
	if adjust := s.peek().adjust; adjust != nil {
		adjust(&info)
	}
	return info
}

func (s *fakeStream) Err() error { return s.answer().gone }

func (s *fakeStream) Close() error {
	s.answer()
	close(s.closed)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
	return nil
}
