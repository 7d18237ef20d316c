// Package feed decodes sounds into the mixer's buffers while they play, a bounded way ahead.
// Samples, music and disc tracks all reach the mixer this way. A program that uses a header's Player
// alone on a mixer gives it a [Feeder], and needs nothing else of this package.
//
// There is one step, which reads a few frames from a source into its buffer. Who runs it depends on the source:
//
//   - A source that is cheap and in memory, such as an ADPCM sample, is read by the audio thread just before
//     each chunk is mixed.
//   - A slow source, which reads a file or has a costly codec, has a goroutine of its own. The audio thread
//     wakes that goroutine when about a second of sound is left, and it tops up the buffer.
//   - Offline, Render reads every source itself, which makes the output repeatable.
package feed

import (
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/goail/goail/mixer"
)

// stepSamples is how much one step decodes. In any codec that takes well under a millisecond.
const stepSamples = 4096

// topUpFrames is how much music is decoded at a time. A decoder that has slept starts with cold caches, so smaller
// pieces cost more, but larger ones would keep a single processor from the audio thread for too long.
// Samples may play faster, and several at once, so their pieces are smaller.
const topUpFrames = 16384

// A Sound describes what a Feed decodes.
type Sound struct {
	// Source gives interleaved frames, as sound.Source does. The sound ends at its first error.
	Source interface {
		Read(dst []int16) (frames int, err error)
	}
	Rate int
	// Speed is how many times faster than its own rate the sound is played at first, and MaxSpeed is the
	// most that [Feed.SetSpeed] may raise that to. Both are at least 1.
	Speed, MaxSpeed float64
	// Slow means that a read may block or take long, so the audio thread must not do it.
	Slow bool
	// Release is called once, when Source will not be read again. Unless the sound is Slow, that may be on the audio thread.
	Release func()
	// Report is told of an error that ended the sound early. It is never called on the audio thread.
	// It may be nil.
	Report func(error)
}

// minimum returns how many frames must be buffered before a chunk is mixed: the chunk at the highest speed,
// the fade-out that a pause after it would preview, and what the resampler reads beyond those.
func (s *Sound) minimum() int {
	return int((mixer.ChunkFrames+mixer.RampFrames)*float64(s.Rate)*s.MaxSpeed/mixer.Rate) + 1 + mixer.FilterReach
}

// Ahead returns how many frames the sound's buffer must hold at first.
func (s *Sound) Ahead() int { return s.levelsAt(s.Speed).full }

// levels are the numbers of buffered frames at which a feed acts.
type levels struct {
	first int // A slow source is decoded this far before it starts to play.
	low   int // Below this, the buffer is filled again.
	full  int // Filling stops here.
}

// levelsAt returns the levels for a speed. A slow source has a second left when its goroutine is woken,
// and is then decoded a little further.
func (s *Sound) levelsAt(speed float64) *levels {
	minimum, second := s.minimum(), int(float64(s.Rate)*max(speed, 1))
	if s.Slow {
		low, topUp := max(minimum, second), max(int(topUpFrames/s.MaxSpeed), stepSamples)
		return &levels{first: second/10 + mixer.FilterReach, low: low, full: low + topUp}
	}
	return &levels{low: minimum, full: minimum + mixer.ChunkFrames}
}

// A Feed keeps one buffer filled from one source.
type Feed struct {
	buffer *mixer.Buffer
	format Sound                  // It is the sound without its source and functions, and never changes.
	levels atomic.Pointer[levels] // They rise with the speed.
	worker *worker                // It is nil if the feed has no goroutine.

	stopped  atomic.Bool // No more is to be read: the source has ended, or Stop was called.
	released atomic.Bool // Sound.Release has been called.

	// reading guards sound. It is only ever tried, never waited for, because a read may stall.
	reading sync.Mutex
	sound   Sound
}

// SetSpeed tells the feed how fast its sound is played, so that a slow source stays as many seconds ahead.
func (f *Feed) SetSpeed(speed float64) {
	// Whole speeds keep a sweep of the pitch from enlarging the buffer in every frame.
	if f.format.Slow && speed > f.format.Speed {
		if raised := f.format.levelsAt(math.Ceil(speed)); raised.full > f.levels.Load().full {
			f.levels.Store(raised)
		}
	}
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
	f.buffer.Grow(f.levels.Load().full)
	err := f.read()
	if err != nil {
		f.buffer.Close()
	}
	if f.buffer.Complete() {
		f.stopped.Store(true)
	}
	if err != nil && !errors.Is(err, io.EOF) && f.sound.Report != nil {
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
