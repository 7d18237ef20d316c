package musicplayer

import (
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/feed"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/mixer"
)

// A Piece is one piece of music, with the feed that decodes it and the voice that plays it.
// A parked piece keeps its buffer and its open file, so it resumes at the exact frame without a seek.
type Piece struct {
	Request
	origin string
	info   sound.Info
	feed   *feed.Feed
	voice  *mixer.Voice
}

// Load decodes the start of the music, and takes no lock. The result must be given to Play.
// The Player closes the music when it is done with it, also after an error.
func (p *Player) Load(request Request, music *install.Music) (*Piece, error) {
	info := music.Info()
	piece := &Piece{Request: request, origin: music.Origin, info: info}
	source := feed.Sound{
		Source: music, Rate: info.Rate, MaxSpeed: 1, Slow: true, Report: request.Report,
		Release: func() { _ = music.Close() }, // The file was only read, so a failure to close it loses nothing.
	}
	buffer, err := mixer.NewStreamBuffer(info.Rate, info.Channels, source.Ahead())
	if err != nil {
		source.Release()
		return nil, err
	}
	piece.feed = p.core.Feeder.Start(source, buffer)
	piece.voice = p.core.Mixer.Music.NewVoice(buffer)
	return piece, nil
}

// discard ends the piece, and does nothing if p is nil. It does not wait for a read that is under way.
func (p *Piece) discard() {
	if p != nil {
		p.voice.Pause()
		p.feed.Stop()
	}
}

func (p *Piece) status() *stream.Piece {
	return &stream.Piece{
		Name: p.Name, Source: p.origin, CD: p.Kind == CD,
		Position: mixer.Duration(p.voice.Position(), p.info.Rate),
		Length:   mixer.Duration(max(p.info.Frames, 0), p.info.Rate),
	}
}
