// Package feed decodes sounds into the mixer's buffers while they play, a bounded way ahead.
// Samples, music and disc tracks all reach the mixer this way.
//
// There is one step, which reads a few frames from a source into its buffer. Who runs it depends on the source:
//
//   - A source that is cheap and in memory, such as an ADPCM sample, is read by the audio thread just before
//     each chunk is mixed.
//   - A slow source, which reads a file or has a costly codec, has a goroutine of its own. The audio thread
//     wakes that goroutine when about a second of sound is left, and it refills the buffer in short turns.
//   - Offline, Render reads every source itself, which makes the output repeatable.
package feed

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/goail/goail/mixer"
)

// stepSamples is how much one step decodes. In any codec that takes well under a millisecond.
const stepSamples = 4096

// A Sound describes what a Feed decodes.
type Sound struct {
	// Source gives interleaved frames, as sound.Source does. The sound ends at its first error.
	Source interface {
		Read(dst []int16) (frames int, err error)
	}
	Rate int
	// MaxSpeed is how many times faster than its own rate the sound may be played.
	MaxSpeed int
	// Slow means that a read may block or take long, so the audio thread must not do it.
	Slow bool
	// Release is called once, when Source will not be read again. Unless the sound is Slow, that may be on the audio thread.
	Release func()
	// Report is told of an error that ended the sound early. It is never called on the audio thread.
	Report func(error)
}

// minimum returns how many frames must be buffered before a chunk is mixed: the chunk at the highest speed,
// the fade-out that a pause after it would preview, and what the resampler reads beyond those.
func (s *Sound) minimum() int {
	perChunk := int64(mixer.ChunkFrames+mixer.RampFrames) * int64(s.Rate) * int64(s.MaxSpeed) / mixer.Rate
	return int(perChunk) + 1 + mixer.FilterReach
}

// lowWater returns the number of buffered frames below which the buffer is filled again.
// A slow source still has a second left when its goroutine is woken.
func (s *Sound) lowWater() int {
	if s.Slow {
		return max(s.minimum(), s.Rate)
	}
	return s.minimum()
}

// Ahead returns how many frames the sound's buffer must hold. A slow source is decoded a second at a time.
func (s *Sound) Ahead() int {
	if s.Slow {
		return s.lowWater() + s.Rate
	}
	return s.lowWater() + mixer.ChunkFrames
}

// A Feed keeps one buffer filled from one source.
type Feed struct {
	buffer   *mixer.Buffer
	rate     int
	ahead    int     // See [Sound.Ahead].
	lowWater int     // See Sound.lowWater.
	urgent   int     // With fewer frames than this in its buffer, a slow source is decoded at full speed.
	worker   *worker // It is nil if the feed has no goroutine.

	stopped  atomic.Bool // No more is to be read: the source has ended, or Stop was called.
	released atomic.Bool // Sound.Release has been called.

	// reading guards sound. It is only ever tried, never waited for, because a read may stall.
	reading sync.Mutex
	sound   Sound
}

// Stop ends the decoding and has the source released. It does not wait for a read that is under way,
// takes no lock that could make it wait, and does not allocate, so the audio thread may call it.
func (f *Feed) Stop() {
	f.stopped.Store(true)
	if f.worker != nil {
		notify(f.worker.wake)
	} else {
		f.releaseIfStopped()
	}
}

// fill decodes until this many frames are buffered, or the feed has stopped.
func (f *Feed) fill(frames int, report func(*Sound, error)) {
	for f.wants(frames) {
		f.step(report)
	}
	f.releaseIfStopped()
}

// wants reports whether the feed is running and has fewer than this many frames buffered.
func (f *Feed) wants(frames int) bool { return !f.stopped.Load() && f.buffer.Len() < frames }

// step reads once from the source into the buffer. After an error, the sound ends with what is buffered.
func (f *Feed) step(report func(*Sound, error)) {
	if !f.reading.TryLock() {
		return // Stop has taken the lock to release the source.
	}
	defer f.reading.Unlock()
	if f.released.Load() {
		return
	}
	err := f.read()
	if err != nil {
		f.buffer.Close()
	}
	if f.buffer.Complete() {
		f.stopped.Store(true)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		report(&f.sound, err)
	}
}

// read turns a decoder's panic into an error, so that a bad file cannot end the game.
func (f *Feed) read() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the decoder panicked: %v", cause)
		}
	}()
	space := f.buffer.Space()
	frames, err := f.sound.Source.Read(space[:min(len(space), stepSamples)])
	f.buffer.Commit(frames)
	return err
}

// releaseIfStopped lets go of the source of a stopped feed. If a read is under way it does
// nothing, because the reader calls it again when that read is over.
func (f *Feed) releaseIfStopped() {
	if !f.stopped.Load() || !f.reading.TryLock() {
		return
	}
	defer f.reading.Unlock()
	if !f.released.Load() {
		f.sound.Release()
		f.sound = Sound{}
		f.released.Store(true)
	}
}

// reportNow reports an error on the calling goroutine, which must not be a device's audio thread.
func reportNow(s *Sound, err error) { s.Report(err) }

// reportLater keeps the logger off the audio thread.
func reportLater(s *Sound, err error) { go s.Report(err) }
