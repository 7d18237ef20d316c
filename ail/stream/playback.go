package stream

import (
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// A Request says what music to play.
type Request struct {
	// Name is what StreamName will return. CD marks a track from PlayCD, which has no name, and a volume of its own.
	Name string
	CD   bool
	// Open finds the music. The Player closes it when it is done with it.
	Open func() (*install.Music, error)
	// Report, if not nil, is told of a read error that ends the music early.
	Report func(error)
}

// A playback is one piece of music, with the feed that decodes it and the voice that plays it.
// A parked piece keeps its buffer and its open file, so it resumes at the exact frame without a seek.
type playback struct {
	Piece
	rate  int
	feed  *feed.Feed
	voice *mixer.Voice
}

// Load is the slow half of PlayStream: it finds the music, and decodes its start. The quick half is start, which
// replaces the old music with it. Start must be called once, also after an error, when it only stops the old music.
func (p *Player) Load(request Request) (start func(), err error) {
	music, err := request.Open()
	if err != nil {
		return p.StopStream, err
	}
	info := music.Info()
	source := feed.Sound{
		Source: music, Rate: info.Rate, Speed: 1, MaxSpeed: 1, Slow: true, Report: request.Report,
		Release: func() { _ = music.Close() }, // The file was only read, so a failure to close it loses nothing.
	}
	buffer, err := mixer.NewStreamBuffer(info.Rate, info.Channels, source.Ahead())
	if err != nil {
		source.Release()
		return p.StopStream, err
	}
	next := &playback{
		Piece: Piece{Name: request.Name, Source: music.Origin, CD: request.CD, Length: mixer.Duration(max(info.Frames, 0), info.Rate)},
		rate:  info.Rate, feed: p.feeder.Start(source, buffer), voice: p.bus.NewVoice(buffer),
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.switchTo(next)
	}, nil
}

// discard ends the piece, and does nothing if p is nil. It does not wait for a read that is under way.
func (p *playback) discard() {
	if p != nil {
		p.voice.Pause()
		p.feed.Stop()
	}
}

func (p *playback) status() *Piece {
	piece := p.Piece
	piece.Position = mixer.Duration(p.voice.Position(), p.rate)
	return &piece
}
