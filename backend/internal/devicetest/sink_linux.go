package devicetest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	sinkRate = 48000

	// loudLevel separates sound from silence.
	loudLevel = 0.1
)

// Sink is an output device of the private server, with a recorder that listens to its left channel.
type Sink struct {
	tb       testing.TB
	module   string // The server knows the sink's module by this number.
	recorder *exec.Cmd

	frames        atomic.Int64
	level, lowest atomic.Uint32 // These hold the bits of a float32.
	gaps          atomic.Int64
	onset         atomic.Pointer[time.Time]
}

// AddSink adds a sink to the running server, and starts listening to it. The system's settings would show a sink named
// "usb" as "USB-Speaker".
func AddSink(tb testing.TB, name string) *Sink {
	tb.Helper()
	s := &Sink{tb: tb}
	s.module = Pactl(tb, "load-module", "module-null-sink", "sink_name="+name, "format=float32le rate=48000 channels=2 norewinds=1",
		"sink_properties=device.description="+strings.ToUpper(name)+"-Speaker")
	// A recorder with little delay keeps the server busy, so only benchmarks, which measure delay, ask for one.
	latency := "--latency-msec=20"
	if _, isBenchmark := tb.(*testing.B); isBenchmark {
		latency = "--latency-msec=2"
	}
	s.recorder = tool("parec", "-d", name+".monitor", "--raw", latency, "--format=float32le", "--rate=48000", "--channels=2")
	recording, err := s.recorder.StdoutPipe()
	Check(tb, err)
	Check(tb, s.recorder.Start())
	go s.listen(bufio.NewReader(recording))
	s.Wait(time.Millisecond)
	return s
}

// Remove takes the sink away, as if its device were unplugged.
func (s *Sink) Remove() {
	s.tb.Helper()
	kill(s.recorder)
	Pactl(s.tb, "unload-module", s.module)
}

func kill(process *exec.Cmd) {
	_ = process.Process.Kill() // It may have ended by itself.
	_ = process.Wait()
}

func (s *Sink) listen(recording io.Reader) {
	var frame [8]byte
	for wasLoud := false; ; s.frames.Add(1) {
		if _, err := io.ReadFull(recording, frame[:]); err != nil {
			return
		}
		bits := binary.LittleEndian.Uint32(frame[:])
		level := math.Float32frombits(bits)
		if level < math.Float32frombits(s.lowest.Load()) {
			s.lowest.Store(bits)
		}
		loud := level > loudLevel
		if loud && !wasLoud {
			s.onset.Store(new(time.Now()))
		}
		if wasLoud && !loud {
			s.gaps.Add(1)
		}
		wasLoud = loud
		s.level.Store(bits)
	}
}

// Gaps returns how often sound has turned into silence.
func (s *Sink) Gaps() int { return int(s.gaps.Load()) }

// Onset returns when silence last turned into sound. The sink must have played a sound.
func (s *Sink) Onset() time.Time { return *s.onset.Load() }

// Wait returns once the sink has played for d more.
func (s *Sink) Wait(d time.Duration) {
	s.tb.Helper()
	until := s.frames.Load() + d.Milliseconds()*sinkRate/1000
	Eventually(s.tb, "the sink plays on", func() bool { return s.frames.Load() >= until })
}

// WantSteady listens for twelve seconds. A shared machine causes a burst of gaps now and then, so three of the 24
// half seconds may have some. A dropout every two seconds spoils six, and a buffer that is too small all of them.
func (s *Sink) WantSteady() {
	s.tb.Helper()
	const parts, budget = 24, 3
	spoilt, gaps := 0, s.Gaps()
	for range parts {
		s.Wait(500 * time.Millisecond)
		if now := s.Gaps(); now > gaps || math.Float32frombits(s.level.Load()) < loudLevel {
			spoilt, gaps = spoilt+1, now
		}
	}
	if spoilt > budget {
		s.tb.Errorf("%d of %d half seconds had gaps", spoilt, parts)
	}
}

// Hear returns once the sink plays that level. A nil Sink, which is what the null driver has, returns at once.
func (s *Sink) Hear(level float64) {
	if s == nil {
		return
	}
	s.tb.Helper()
	Eventually(s.tb, fmt.Sprint("the sink plays ", level), func() bool {
		return math.Abs(float64(math.Float32frombits(s.level.Load()))-level) < 0.001
	})
}
