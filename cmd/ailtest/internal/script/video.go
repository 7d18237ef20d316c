package script

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A soundtrack stands in for a cutscene's decoder.
type soundtrack struct {
	*source.Sound // nil before the first cutscene
	is16Bit       bool
}

func (t soundtrack) close() {
	if t.Sound != nil {
		t.Close()
	}
}

func (s *Session) startVideo(a lang.Args) error {
	sound, err := s.library.Open(a.Text("sound"))
	if err != nil {
		return err
	}
	s.soundtrack.close()
	s.soundtrack = soundtrack{sound, a["bits"] == "16"}
	if !a.Has("rate") {
		a["rate"] = int64(sound.Rate)
	}
	return s.sys.StartVideoAudio(a.Int("rate"), sound.Channels, s.soundtrack.is16Bit)
}

// pushVideo pushes the next part of the soundtrack, or as much as is left of it.
func (s *Session) pushVideo(a lang.Args) error {
	t := s.soundtrack
	if t.Sound == nil {
		return errors.New("there is no soundtrack: start with audio video start SOUND")
	}
	// Reading stops just past the queue's limit, since the library refuses such a push whatever its size.
	channels := t.Channels
	pcm := make([]int16, channels*int(min(frames(a.Time("time"), t.Rate), t.Frames, int64(videoaudio.MaxQueued/channels+1))))
	n, err := t.Read(pcm)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var data []byte
	for _, v := range pcm[:n*channels] {
		if t.is16Bit {
			data = binary.LittleEndian.AppendUint16(data, uint16(v))
		} else {
			data = append(data, byte(v>>8+128))
		}
	}
	return s.sys.PushVideoAudio(data)
}
