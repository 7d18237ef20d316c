package script

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A soundtrack stands in for a cutscene's decoder.
type soundtrack struct {
	*source.Sound
	is16Bit bool
}

func (s *Session) startVideo(a args) error {
	sound, err := s.library.Open(a.text("sound"))
	if err != nil {
		return err
	}
	s.dropSoundtrack()
	s.soundtrack = &soundtrack{sound, a["bits"] == "16"}
	rate := sound.Info().Rate
	if a.has("rate") {
		rate = a.int("rate")
	}
	return s.once(func() error { return s.sys.StartVideoAudio(rate, sound.Info().Channels, s.soundtrack.is16Bit) })
}

func (s *Session) dropSoundtrack() {
	if s.soundtrack != nil {
		s.soundtrack.Close()
	}
}

// pushVideo pushes less, and then nothing, at the end of the sound.
func (s *Session) pushVideo(a args) error {
	t := s.soundtrack
	if t == nil {
		return errors.New("there is no soundtrack: start with audio video start SOUND")
	}
	channels := t.Info().Channels
	var data []byte
	pcm := make([]int16, 4096*channels)
	// Just past the queue's limit is enough to be refused.
	for left := frames(a.time(), t.Info().Rate); left > 0 && len(data) <= videoaudio.MaxQueued; {
		n, err := t.Read(pcm[:int(min(left, 4096))*channels])
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		for _, v := range pcm[:n*channels] {
			if t.is16Bit {
				data = binary.LittleEndian.AppendUint16(data, uint16(v))
			} else {
				data = append(data, byte(v>>8+128))
			}
		}
		left -= int64(n)
	}
	return s.once(func() error { return s.sys.PushVideoAudio(data) })
}
