package mixer

import (
	"math"
	"sync/atomic"

	"github.com/goail/goail/mixer/internal/resample"
)

const pageFrames = 4096

type page struct {
	start   int64
	samples []int16
	next    *page
}

// outlived reports whether a voice at this frame will never read p again.
func (p *page) outlived(frame int64) bool { return p.start+pageFrames+resample.History <= frame }

// A Queue is a source that is written while it plays. Running dry is silence and loses
// nothing. One goroutine at a time may write, and that takes no lock.
type Queue struct {
	rate, channels int

	written atomic.Int64 // storing it hands the frames and their pages to the voice
	played  atomic.Int64 // storing it hands outlived pages back
	closed  atomic.Bool

	oldest, newest *page // the writer's
	reading        *page // the voice's: the first that it may still read
}

// NewQueue returns an empty queue of 1 or 2 channels. It allocates only to hold
// more frames than room, and than it has held before.
func NewQueue(rate, channels, room int) *Queue {
	q := &Queue{rate: rate, channels: channels}
	first := q.newPage()
	q.oldest, q.newest, q.reading = first, first, first
	for range (room+resample.History)/pageFrames + 1 {
		spare := q.newPage()
		spare.start, spare.next, q.oldest = math.MinInt64, q.oldest, spare
	}
	return q
}

func (q *Queue) newPage() *page { return &page{samples: make([]int16, pageFrames*q.channels)} }

// Write copies whole interleaved frames to the end of the queue.
func (q *Queue) Write(frames []int16) {
	written := q.written.Load()
	for len(frames) >= q.channels {
		if written == q.newest.start+pageFrames {
			q.grow()
		}
		copied := copy(q.newest.samples[int(written-q.newest.start)*q.channels:], frames)
		written, frames = written+int64(copied/q.channels), frames[copied:]
	}
	q.written.Store(written)
}

func (q *Queue) grow() {
	p := q.oldest
	if p.outlived(q.played.Load()) {
		q.oldest = p.next
	} else {
		p = q.newPage()
	}
	p.start, p.next = q.newest.start+pageFrames, nil
	q.newest.next, q.newest = p, p
}

// Close says that no more frames will come, so that the voice ends with the last one.
func (q *Queue) Close() { q.closed.Store(true) }

// Len returns how many frames wait to be played.
func (q *Queue) Len() int { return int(max(q.written.Load()-q.played.Load(), 0)) }

func (q *Queue) format() (rate, channels int) { return q.rate, q.channels }

func (q *Queue) extent() (frames int64, final bool) {
	final = q.closed.Load() // first, so that no write can slip in after the count
	return q.written.Load(), final
}

func (q *Queue) run(frame int64) []int16 {
	p := q.reading
	for frame >= p.start+pageFrames {
		p = p.next
	}
	end := min(q.written.Load()-p.start, pageFrames)
	return p.samples[int(frame-p.start)*q.channels : int(end)*q.channels]
}

func (q *Queue) release(frame int64) {
	for q.reading.outlived(frame) {
		q.reading = q.reading.next
	}
	q.played.Store(frame)
}
