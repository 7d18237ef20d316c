package videoaudio

import (
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

// A soundtrack turns pushed bytes into a voice's frames.
type soundtrack struct {
	format    sound.PCM
	frameSize int
	queue     *mixer.Queue
	voice     *mixer.Voice
	playing   bool

	partial []byte // the start of a frame that the last push cut
	skip    int    // the bytes still to come of a frame that was dropped
	frames  [4096]int16
}

func newSoundtrack(format sound.PCM, bus *mixer.Bus) *soundtrack {
	t := &soundtrack{format: format, frameSize: format.Channels * format.Bits / 8}
	t.partial = make([]byte, 0, t.frameSize)
	t.queue = mixer.NewQueue(format.Rate, format.Channels, 0)
	t.voice = bus.NewVoice(t.queue)
	return t
}

func (t *soundtrack) push(data []byte) error {
	if len(data) > MaxQueued-t.queue.Len()*t.frameSize-len(t.partial) {
		t.drop(len(data))
		return ErrQueueFull
	}
	skipped := min(t.skip, len(data))
	t.skip, data = t.skip-skipped, data[skipped:]
	if len(t.partial) > 0 {
		missing := min(t.frameSize-len(t.partial), len(data))
		t.partial, data = append(t.partial, data[:missing]...), data[missing:]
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

// drop loses every frame that a push of this size touches, so that what follows is still in step.
func (t *soundtrack) drop(size int) {
	past := (len(t.partial) + t.frameSize - t.skip + size%t.frameSize) % t.frameSize
	t.partial, t.skip = t.partial[:0], (t.frameSize-past)%t.frameSize
}

func (t *soundtrack) write(data []byte) {
	for len(data) > 0 {
		n := t.format.Decode(t.frames[:], data)
		t.queue.Write(t.frames[:n*t.format.Channels])
		data = data[n*t.frameSize:]
	}
}
