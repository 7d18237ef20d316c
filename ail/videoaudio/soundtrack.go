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
	frames  [4096]int16
}

func newSoundtrack(format sound.PCM, bus *mixer.Bus) *soundtrack {
	t := &soundtrack{format: format, frameSize: format.Channels * format.Bits / 8}
	t.partial = make([]byte, 0, t.frameSize)
	t.queue = mixer.NewQueue(format.Rate, format.Channels, 0)
	t.voice = bus.NewVoice(t.queue)
	return t
}

// push drops only whole frames, so that what follows a dropped push is still in step.
func (t *soundtrack) push(data []byte) (err error) {
	write := t.write
	if len(data) > MaxQueued-t.queue.Len()*t.frameSize-len(t.partial) {
		write, err = func([]byte) {}, ErrQueueFull
	}
	if len(t.partial) > 0 {
		missing := min(t.frameSize-len(t.partial), len(data))
		t.partial, data = append(t.partial, data[:missing]...), data[missing:]
		if len(t.partial) < t.frameSize {
			return err
		}
		write(t.partial)
	}
	whole := len(data) - len(data)%t.frameSize
	write(data[:whole])
	t.partial = append(t.partial[:0], data[whole:]...)
	return err
}

func (t *soundtrack) write(data []byte) {
	for len(data) > 0 {
		n := t.format.Decode(t.frames[:], data)
		t.queue.Write(t.frames[:n*t.format.Channels])
		data = data[n*t.frameSize:]
	}
}
