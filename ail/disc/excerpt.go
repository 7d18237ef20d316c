package disc

import (
	"errors"
	"fmt"
	"io"

	"github.com/goail/goail/ail/sound"
)

// excerpt is the frames of a sound from one position up to another, which may lie past its end.
type excerpt struct {
	whole    sound.Source
	info     sound.Info
	from, to int64
	next     int64 // the frame of the whole sound that Read gives next
}

func newExcerpt(whole sound.Source, from, to int64) (sound.Source, error) {
	e := &excerpt{whole: whole, info: whole.Info(), from: from, to: to}
	if e.info.Frames >= 0 {
		e.info.Frames = min(to, e.info.Frames) - from
		e.info.StoredFrames = e.info.Frames
	}
	// Reading one frame shows that there is one, without a scan for the whole length.
	if err := e.SeekFrame(0); err != nil {
		return nil, err
	}
	if _, err := e.Read(make([]int16, e.info.Channels)); errors.Is(err, io.EOF) {
		return nil, errPastEnd
	} else if err != nil {
		return nil, err
	}
	return e, e.SeekFrame(0)
}

func (e *excerpt) Info() sound.Info { return e.info }

func (e *excerpt) Read(dst []int16) (int, error) {
	left := e.to - e.next
	if left == 0 {
		return 0, io.EOF
	}
	if left <= int64(len(dst)/e.info.Channels) {
		dst = dst[:int(left)*e.info.Channels]
	}
	n, err := e.whole.Read(dst)
	e.next += int64(n)
	return n, err
}

func (e *excerpt) SeekFrame(frame int64) error {
	if frame < 0 {
		return fmt.Errorf("cannot seek to frame %d", frame)
	}
	e.next = e.from + min(frame, e.to-e.from)
	return e.whole.SeekFrame(e.next)
}

func (e *excerpt) Length() (int64, error) {
	frames, err := e.whole.Length()
	return max(min(frames, e.to)-e.from, 0), err
}
