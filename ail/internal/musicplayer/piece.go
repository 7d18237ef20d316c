package musicplayer

import (
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/feed"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/mixer"
)

// A piece is one piece of music, with the feed that decodes it and the voice that plays it.
// A parked piece keeps its buffer and its open file, so it resumes at the exact frame without a seek.
type piece struct {
	Request
	origin string
	info   sound.Info
	feed   *feed.Feed
	voice  *mixer.Voice
}

// newPiece decodes the start of the music, and returns a piece that is paused. It reads the file, so no lock may be held.
func newPiece(c *core.Core, request Request, music *install.Music) (*piece, error) {
	info := music.Info()
	p := &piece{Request: request, origin: music.Origin, info: info}
	source := feed.Sound{
		Source: music, Rate: info.Rate, Channels: info.Channels, MaxSpeed: 1, Slow: true, Report: request.Report,
		Release: func() { _ = music.Close() }, // The file was only read, so a failure to close it loses nothing.
	}
	buffer, err := mixer.NewStreamBuffer(info.Rate, info.Channels, source.Ahead())
	if err != nil {
		source.Release()
		return nil, err
	}
	p.feed = c.Feeder.Start(source, buffer)
	p.voice = c.Mixer.Music.NewVoice(buffer)
	return p, nil
}

// discard ends the piece, and does nothing if p is nil. It does not wait for a read that is under way.
func (p *piece) discard() {
	if p != nil {
		p.voice.Pause()
		p.feed.Stop()
	}
}

func (p *piece) status() *stream.Piece {
	return &stream.Piece{
		Name: p.Name, Source: p.origin, CD: p.Kind == CD,
		Position: mixer.Duration(p.voice.Position(), p.info.Rate),
		Length:   mixer.Duration(max(p.info.Frames, 0), p.info.Rate),
	}
}
