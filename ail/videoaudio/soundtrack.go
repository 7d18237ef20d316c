package videoaudio

import (
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

// A soundtrack turns the bytes that the game pushes into frames for a voice.
type soundtrack struct {
	format    sound.PCM
	frameSize int // In bytes.
	queue     *mixer.Queue
	voice     *mixer.Voice
	playing   bool
	position  time.Duration // The last position that Player.Status gave. The next one is never before it.

	partial []byte // The first bytes of a frame that the last push ended in.
	skip    int    // How many bytes are still to come of a frame whose start was dropped.
	decoded [4096]int16
}

func newSoundtrack(format sound.PCM, bus *mixer.Bus) (*soundtrack, error) {
	queue, err := mixer.NewQueue(format.Rate, format.Channels)
	if err != nil {
		return nil, err
	}
	return &soundtrack{format: format, frameSize: format.Channels * format.Bits / 8, queue: queue, voice: bus.NewVoice(queue)}, nil
}

// push queues the whole frames of data, and keeps the rest for the next push.
func (t *soundtrack) push(data []byte) error {
	queued := t.queue.Len()*t.frameSize + len(t.partial)
	if len(data) > MaxQueued-queued {
		t.drop(len(data))
		return ErrQueueFull
	}
	skipped := min(t.skip, len(data))
	t.skip -= skipped
	data = data[skipped:]

	if len(t.partial) > 0 {
		missing := min(t.frameSize-len(t.partial), len(data))
		t.partial = append(t.partial, data[:missing]...)
		data = data[missing:]
		if len(t.partial) < t.frameSize {
			return nil
		}
		t.write(t.partial)
	}
	whole := len(data) - len(data)%t.frameSize
	t.write(data[:whole])
	t.partial = append(t.partial[:0], data[whole:]...)
	return nil
}

// drop discards every frame that a push of this size touches, so that later pushes still fall on frame boundaries.
func (t *soundtrack) drop(size int) {
	bytesIntoFrame := (len(t.partial) + t.frameSize - t.skip + size%t.frameSize) % t.frameSize
	t.partial = t.partial[:0]
	t.skip = (t.frameSize - bytesIntoFrame) % t.frameSize
}

// write decodes whole frames into the queue.
func (t *soundtrack) write(data []byte) {
	for len(data) > 0 {
		n := t.format.Decode(t.decoded[:], data)
		t.queue.Write(t.decoded[:n*t.format.Channels])
		data = data[n*t.frameSize:]
	}
}
