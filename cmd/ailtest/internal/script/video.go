package script

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A soundtrack stands in for a cutscene's decoder.
type soundtrack struct {
	*source.Sound
	is16Bit bool
}

func (s *Session) videoCommands() lang.Table {
	return lang.Table{
		command("audio video start", "StartVideoAudio, for a soundtrack that comes from SOUND", s.startVideo,
			s.soundParam(), param("bits", lang.OneOf("8", "16")).Or("16"), param("rate", anyNumber).Or(nil)),
		command("audio video push", "PushVideoAudio with the next TIME of that sound", s.pushVideo, timeParam),
		command("audio video pause", "PauseVideoAudio", s.call((*ail.System).PauseVideoAudio)),
		command("audio video resume", "ResumeVideoAudio", s.call((*ail.System).ResumeVideoAudio)),
		command("audio video stop", "StopVideoAudio", s.call((*ail.System).StopVideoAudio)),
	}
}

func (s *Session) startVideo(a lang.Args) error {
	sound, err := s.library.Open(a.Text("sound"))
	if err != nil {
		return err
	}
	s.closeSoundtrack()
	s.soundtrack = &soundtrack{sound, a["bits"] == "16"}
	rate := sound.Info().Rate
	if a.Has("rate") {
		rate = a.Int("rate")
	}
	return s.reportOnce(func() error { return s.sys.StartVideoAudio(rate, sound.Info().Channels, s.soundtrack.is16Bit) })
}

func (s *Session) closeSoundtrack() {
	if s.soundtrack != nil {
		s.soundtrack.Close()
	}
}

// pushVideo pushes the next part of the soundtrack, or as much as is left of it.
func (s *Session) pushVideo(a lang.Args) error {
	t := s.soundtrack
	if t == nil {
		return errors.New("there is no soundtrack: start with audio video start SOUND")
	}
	channels := t.Info().Channels
	var data []byte
	pcm := make([]int16, 4096*channels)
	// Reading stops just past the queue's limit, since the library refuses such a push whatever its size.
	for left := frames(a.Time("time"), t.Info().Rate); left > 0 && len(data) <= videoaudio.MaxQueued; {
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
	return s.reportOnce(func() error { return s.sys.PushVideoAudio(data) })
}
