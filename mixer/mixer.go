// Package mixer resamples voices and sums them into limited stereo float32 at 44.1 kHz.
//
// A [Voice] plays a [Source] on one of three buses. Every change of level is ramped,
// and the output depends only on the calls and on the frames between them, never on how
// many frames are asked for at a time. All methods are safe for concurrent use, and
// [Mixer.Render] neither allocates nor waits for anything but other short calls.
package mixer

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/mixer/internal/resample"
)

const (
	// Rate is the output's frames a second.
	Rate = 44100
	// ChunkFrames is the most that is mixed at a time.
	ChunkFrames = 1024
	// Delay is how many frames the output trails the calls: the limiter's look ahead.
	Delay = 2 * limiterBlock
	// RampFrames is how long a change of gain takes, a little under 3 ms.
	RampFrames = 128
)

// Duration returns how long frames last at a rate.
func Duration(frames int64, rate int) time.Duration {
	r := time.Duration(rate)
	return time.Duration(frames)/r*time.Second + time.Duration(frames)%r*time.Second/r
}

// A Resampler is a way to change a source's rate.
type Resampler int

const (
	// BandLimited keeps images and aliases 70 dB down. It is the default.
	BandLimited Resampler = iota
	// Linear interpolates between neighbouring frames, for a brighter, aliased sound.
	Linear
)

// A Mixer sums its buses. Make one with [New].
type Mixer struct {
	// Samples, Music and Video are alike, and no control of one touches another.
	Samples, Music, Video *Bus

	resampler Resampler
	rendered  atomic.Int64
	wake      atomic.Pointer[func()]
	prepare   atomic.Pointer[func(frames int) int]

	// mu guards the rest, and all buses and voices. Render holds it for one chunk at a time.
	mu      sync.Mutex
	tails   tails
	limiter limiter
	meter   meter
	reader  *resample.Reader
	*workspace
}

// workspace is allocated apart, which aligns it to a page and keeps the collector out of it.
type workspace struct {
	sum      planes // the last Delay frames of the previous chunk, and then this one
	unfaded  planes
	unramped planes
	gathered [2 * resample.MaxSpan]int16
	channels [2][resample.MaxSpan]int16
}

// New returns a silent mixer.
func New(resampler Resampler) *Mixer {
	m := &Mixer{resampler: resampler, limiter: newLimiter(), reader: new(resample.Reader), workspace: new(workspace)}
	m.Samples, m.Music, m.Video = newBus(m), newBus(m), newBus(m)
	return m
}

// Render fills out with the next interleaved frames. A last odd value is left alone.
func (m *Mixer) Render(out []float32) {
	for len(out) >= 2 {
		n := min(len(out)/2, ChunkFrames)
		if prepare := m.prepare.Load(); prepare != nil && *prepare != nil {
			n = min(max((*prepare)(n), 1), n)
		}
		m.renderChunk(out[:2*n], n == len(out)/2)
		out = out[2*n:]
	}
}

// OnChunk sets a function that Render calls, with no lock held, before it mixes each chunk. That is
// the moment to fill a [Buffer] or to start a voice. The function is given the number of frames in the
// chunk, and returns that number, or a smaller one if it wants to be called again sooner.
func (m *Mixer) OnChunk(prepare func(frames int) int) { m.prepare.Store(&prepare) }

func (m *Mixer) renderChunk(out []float32, last bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	n := len(out) / 2
	sum := m.sum.first(Delay + n)
	chunk := sum.from(Delay)
	chunk.clear()
	m.Samples.addTo(chunk)
	m.Music.addTo(chunk)
	m.Video.addTo(chunk)
	m.tails.addTo(chunk)
	m.limiter.process(out, sum, m.meter.measure(chunk, last))
	sum.copy(sum.from(n))
	m.rendered.Add(int64(n))
}

// Rendered returns how many frames have been rendered.
func (m *Mixer) Rendered() int64 { return m.rendered.Load() }

// Idle reports whether no voice is moving and no fade is running. What then remains, the tails and the
// limiter's recovery, is over within a second, and rendering may stop until the next wake.
func (m *Mixer) Idle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.Samples.idle() && m.Music.idle() && m.Video.idle()
}

// OnWake sets a function that is called, with no lock held, after each call that may end idleness.
func (m *Mixer) OnWake(wake func()) { m.wake.Store(&wake) }

func (m *Mixer) unlockAndWake() {
	m.mu.Unlock()
	if wake := m.wake.Load(); wake != nil && *wake != nil {
		(*wake)()
	}
}

// Levels returns how loud the mix is.
func (m *Mixer) Levels() Levels {
	m.mu.Lock()
	defer m.mu.Unlock()
	return Levels{Peak: m.meter.finished, Highest: m.meter.highest, LimiterGain: m.limiter.to}
}
