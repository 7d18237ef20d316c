package feed

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/mixer"
)

// ErrStalled means that a source was still being read when [Feeder.Wait] gave up.
var ErrStalled = errors.New("a read of a sound file has stalled; the file will be closed when the read returns")

// A Feeder runs the feeds of one mixer.
type Feeder struct {
	mixer   *mixer.Mixer
	offline bool
	began   time.Time

	// feeds is replaced whole, so that the audio thread reads it without a lock.
	feeds atomic.Pointer[[]*Feed]
	// adding guards the replacing of feeds.
	adding sync.Mutex

	spareEnd time.Time // When the spare time runs out: see addSpareTime. Only prepare uses it.
}

// A worker is the goroutine of a slow source.
type worker struct {
	wake    chan struct{} // It tells the goroutine to fill the buffer, or to notice Stop.
	stepped chan struct{} // It tells the audio thread that more frames are buffered.
	done    chan struct{} // It is closed when the source has been released.
	stalled atomic.Bool   // The present step has taken too long for the audio thread to wait for it.
}

// NewFeeder returns a Feeder for a mixer that renders in real time.
func NewFeeder(m *mixer.Mixer) *Feeder { return newFeeder(m, false) }

// NewOfflineFeeder returns a Feeder that starts no goroutine, and decodes inside the mixer's Render.
func NewOfflineFeeder(m *mixer.Mixer) *Feeder { return newFeeder(m, true) }

func newFeeder(m *mixer.Mixer, offline bool) *Feeder {
	fr := &Feeder{mixer: m, offline: offline, began: time.Now()}
	fr.feeds.Store(new([]*Feed))
	m.OnChunk(fr.prepare)
	return fr
}

// Mixer returns the mixer that the Feeder decodes for.
func (fr *Feeder) Mixer() *mixer.Mixer { return fr.mixer }

// Offline reports whether the Feeder is from [NewOfflineFeeder].
func (fr *Feeder) Offline() bool { return fr.offline }

// Now returns the time since the Feeder was made. Offline, that is the length of the sound rendered so far.
func (fr *Feeder) Now() time.Duration {
	if fr.offline {
		return mixer.Duration(fr.mixer.Rendered(), mixer.Rate)
	}
	return time.Since(fr.began)
}

// Start begins to fill buffer, which must hold [Sound.Ahead] frames. A voice on the buffer is heard in the very
// next chunk: Start decodes the first frames of a slow source itself, and leaves those of any other to prepare.
func (fr *Feeder) Start(sound Sound, buffer *mixer.Buffer) *Feed {
	f := &Feed{buffer: buffer, sound: sound, format: Sound{Rate: sound.Rate, Speed: max(sound.Speed, 1), MaxSpeed: sound.MaxSpeed, Slow: sound.Slow}}
	f.levels.Store(sound.levelsAt(sound.Speed))
	if sound.Slow {
		f.fill(f.levels.Load().first, reportNow)
	}
	if f.stopped.Load() {
		return f
	}
	if sound.Slow && !fr.offline {
		f.worker = &worker{wake: make(chan struct{}, 1), stepped: make(chan struct{}, 1), done: make(chan struct{})}
		go fr.work(f, fr.mixer.Rendered())
	}

	fr.adding.Lock()
	defer fr.adding.Unlock()
	feeds := slices.DeleteFunc(slices.Clone(*fr.feeds.Load()), func(f *Feed) bool { return f.released.Load() })
	fr.feeds.Store(new(append(feeds, f)))
	return f
}

// work is the goroutine of a slow source. Filling the buffer all at once would keep the audio thread, the game and
// the sound server from the processors. So the level to fill it to rises with the frames that the mixer has rendered
// since began. Pacing by a timer would cost more, because each timer also wakes the runtime's monitor thread.
func (fr *Feeder) work(f *Feed, began int64) {
	defer close(f.worker.done)
	for !f.stopped.Load() {
		<-f.worker.wake
		levels := f.levels.Load()
		// Each chunk adds a tenth of a second, so the buffer is full after a quarter of a second at any rate and speed.
		goal := min(int64(levels.first)*(mixer.ChunkFrames+fr.mixer.Rendered()-began)/mixer.ChunkFrames, int64(levels.full))
		for f.wants(int(goal)) {
			f.step(reportNow)
			f.worker.stalled.Store(false)
			notify(f.worker.stepped)
		}
	}
	f.releaseIfStopped()
}

// prepare tops up every buffer that is running low. The audio thread calls it before it mixes a chunk of this many frames.
func (fr *Feeder) prepare(frames int) int {
	if !fr.offline {
		fr.addSpareTime(frames)
	}
	for _, f := range *fr.feeds.Load() {
		switch {
		case !f.wants(f.levels.Load().low): // It has enough, or it has stopped.
		case fr.offline:
			f.fill(f.levels.Load().full, reportNow)
		case f.worker == nil:
			f.fill(f.levels.Load().full, reportLater)
		default:
			notify(f.worker.wake)
			fr.awaitFrames(f)
		}
	}
	return frames
}

// addSpareTime updates the spare time, which is the longest that Render may wait for a decoder. A sound card takes
// frames no faster than it plays them, and so has none. The reader of backend/pull may take seconds of sound at once,
// faster than a goroutine decodes them, and can then afford to wait for a quarter of what it has taken in advance.
func (fr *Feeder) addSpareTime(frames int) {
	now := time.Now()
	spare := max(fr.spareEnd.Sub(now), 0) + mixer.Duration(int64(frames), mixer.Rate)/4
	fr.spareEnd = now.Add(min(spare, time.Second))
}

// awaitFrames waits, within the spare time, for the goroutine of a buffer that is nearly dry.
// It waits for decoding, but not for a disk: a step that takes long has stalled.
func (fr *Feeder) awaitFrames(f *Feed) {
	const (
		reserve    = 20 * time.Millisecond // This is more than the spare time from a sound card's largest block.
		stallAfter = 30 * time.Millisecond
	)
	for f.wants(f.levels.Load().first/2+mixer.FilterReach) && !f.worker.stalled.Load() {
		spare := time.Until(fr.spareEnd) - reserve
		if spare <= 0 {
			return
		}
		select {
		case <-f.worker.stepped:
		case <-f.worker.done:
		case <-time.After(min(spare, stallAfter)):
			f.worker.stalled.Store(spare >= stallAfter)
		}
	}
}

// Wait waits until the goroutines of all feeds have ended. The feeds must have been stopped.
// It returns [ErrStalled] if that takes longer than timeout.
func (fr *Feeder) Wait(timeout time.Duration) error {
	expired := time.After(timeout)
	for _, f := range *fr.feeds.Load() {
		if f.worker == nil || !f.stopped.Load() {
			continue
		}
		select {
		case <-f.worker.done:
		case <-expired:
			return ErrStalled
		}
	}
	return nil
}

// notify leaves one signal in a channel of capacity 1, and never blocks.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
