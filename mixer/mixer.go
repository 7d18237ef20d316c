// Package mixer resamples voices and sums them into limited stereo float32 at 44.1 kHz.
//
// A [Voice] plays a [Source] on one of three buses. Every change of level is ramped. The output
// depends only on the calls and on the number of frames between them, never on how many frames
// are asked for at a time. The methods of a Mixer, its buses and its voices are safe for concurrent
// use. [Mixer.Render] does not allocate, and waits only for those methods, which are short.
//
// A [Converter] changes the sample rate of a stream outside a mix.
package mixer

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/mixer/internal/resample"
)

const (
	// Rate is the output's sample rate, in Hz.
	Rate = 44100
	// ChunkFrames is the largest number of frames that is mixed at a time.
	ChunkFrames = 1024
	// Delay is how many frames the output trails the calls, because the limiter looks ahead.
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
	// The three buses work alike, and are independent of each other.
	Samples, Music, Video *Bus

	rendered atomic.Int64
	wake     atomic.Pointer[func()]
	prepare  atomic.Pointer[[]func(frames int) int] // OnChunk replaces it whole, so that Render reads it without a lock.

	// mu guards the rest, and all buses and voices. Render holds it for one chunk at a time.
	mu        sync.Mutex
	resampler Resampler
	mono      bool
	fadeOuts  fadeOuts
	limiter   limiter
	meter     meter
	reader    *resample.Reader
	*workspace
}

// workspace holds the buffers for one chunk. It is a separate allocation, so that it is aligned
// to a page and the garbage collector need not scan it.
type workspace struct {
	sum      planes                      // The last Delay frames of the previous chunk, and then this chunk.
	unfaded  planes                      // The sum of a bus, before its fade.
	unramped planes                      // One channel of a voice, before its ramp.
	gathered [2 * resample.MaxSpan]int16 // A span of a source, interleaved.
	channels [2][resample.MaxSpan]int16  // The same span, by channel.
}

// New returns a silent mixer.
func New(resampler Resampler) *Mixer {
	m := &Mixer{resampler: resampler, limiter: newLimiter(), reader: new(resample.Reader), workspace: new(workspace)}
	m.prepare.Store(new([]func(int) int))
	m.Samples, m.Music, m.Video = newBus(m), newBus(m), newBus(m)
	return m
}

// Render fills out with the next interleaved frames. If its length is odd, the last value is not written.
func (m *Mixer) Render(out []float32) {
	for len(out) >= 2 {
		n := min(len(out)/2, ChunkFrames)
		for _, prepare := range *m.prepare.Load() {
			n = min(max(prepare(n), 1), n)
		}
		m.renderChunk(out[:2*n], n == len(out)/2)
		out = out[2*n:]
	}
}

// OnChunk adds a function that Render calls, with no lock held, before it mixes each chunk. That is
// the moment to fill a [Buffer] or to start a voice. The function is given the number of frames in the
// chunk, and returns that number, or a smaller one if it wants to be called again sooner.
func (m *Mixer) OnChunk(prepare func(frames int) int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prepare.Store(new(append(*m.prepare.Load(), prepare)))
}

// SetResampler chooses the resampler for the voices that start, or change their speed, from now on.
func (m *Mixer) SetResampler(resampler Resampler) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.resampler = resampler
}

// SetMono sets whether both sides of the output get the mean of left and right.
func (m *Mixer) SetMono(mono bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mono = mono
}

// DropPending discards what has been mixed but not yet rendered: the last [Delay] frames, and the
// fade-outs of stopped voices. After a break in the rendering they would be heard as a click.
func (m *Mixer) DropPending() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sum.first(Delay).clear()
	m.fadeOuts.frames.first(RampFrames).clear()
}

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
	m.fadeOuts.addTo(chunk)
	if m.mono {
		chunk.mixToMono()
	}
	m.limiter.process(out, sum, m.meter.measure(chunk, last))
	sum.copy(sum.from(n))
	m.rendered.Add(int64(n))
}

// Rendered returns how many frames have been rendered.
func (m *Mixer) Rendered() int64 { return m.rendered.Load() }

// Idle reports whether no voice is playing and no fade is running. Within a second of that, the last
// fade-outs have ended and the limiter has recovered, so rendering may stop until [Mixer.OnWake] signals.
func (m *Mixer) Idle() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.Samples.idle() && m.Music.idle() && m.Video.idle()
}

// OnWake sets a function that is called, with no lock held, after each call that may make [Mixer.Idle] false.
func (m *Mixer) OnWake(wake func()) { m.wake.Store(&wake) }

// notifyWake calls the function given to OnWake. The lock must not be held.
func (m *Mixer) notifyWake() {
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
