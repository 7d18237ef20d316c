package mixer

import "sync/atomic"

const pageFrames = 4096

// A page is one link in a Queue's list of frames.
type page struct {
	start   int64 // The number of its first frame.
	samples []int16
	next    *page
}

// isBehind reports whether a voice that has reached this frame will never read p again.
func (p *page) isBehind(frame int64) bool { return p.start+pageFrames+FilterReach <= frame }

// A Queue is a source that grows to hold all that is written to it. It is for a writer that
// cannot be told to wait. If it runs dry the voice waits in silence, and no frame is lost.
//
// One goroutine at a time may write, and writing takes no lock.
type Queue struct {
	rate, channels int

	written atomic.Int64 // Storing it hands frames, and the pages that hold them, to the voice.
	played  atomic.Int64 // Storing it hands the pages behind it back to the writer.
	closed  atomic.Bool

	oldest, newest *page // Only the writer uses these.
	reading        *page // The first page that the voice may still read. Only the voice uses it.
}

// NewQueue returns an empty queue. It fails with [ErrFormat] unless there are 1 or 2 channels
// and the rate is one that can be played.
func NewQueue(rate, channels int) (*Queue, error) {
	if err := checkFormat(rate, channels); err != nil {
		return nil, err
	}
	q := &Queue{rate: rate, channels: channels}
	first := q.newPage()
	q.oldest, q.newest, q.reading = first, first, first
	return q, nil
}

func (q *Queue) newPage() *page { return &page{samples: make([]int16, pageFrames*q.channels)} }

// Write copies whole interleaved frames to the end of the queue. It allocates only when the
// queue holds more frames than it ever has.
func (q *Queue) Write(frames []int16) {
	written := q.written.Load()
	for len(frames) >= q.channels {
		if written == q.newest.start+pageFrames {
			q.addPage()
		}
		copied := copy(q.newest.samples[int(written-q.newest.start)*q.channels:], frames)
		written += int64(copied / q.channels)
		frames = frames[copied:]
	}
	q.written.Store(written)
}

// addPage appends the oldest page if the voice is done with it, and otherwise a new one.
func (q *Queue) addPage() {
	p := q.oldest
	if p.isBehind(q.played.Load()) {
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

func (q *Queue) loopPeriod() int { return 0 }

func (q *Queue) extent() (frames int64, final bool) {
	// The flag is read before the count. In the other order, a last write could come between the two.
	final = q.closed.Load()
	return q.written.Load(), final
}

func (q *Queue) framesAt(frame int64) []int16 {
	p := q.reading
	for frame >= p.start+pageFrames {
		p = p.next
	}
	end := min(q.written.Load()-p.start, pageFrames)
	return p.samples[int(frame-p.start)*q.channels : int(end)*q.channels]
}

func (q *Queue) release(frame int64) {
	for q.reading.isBehind(frame) {
		q.reading = q.reading.next
	}
	q.played.Store(frame)
}
