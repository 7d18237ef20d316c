package deck

import (
	"errors"
	"io"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

const (
	readFrames   = 4096
	feedInterval = 100 * time.Millisecond
)

// A piece is music on its way from a file to a voice. Parking one keeps all of it
// alive, which makes the resume exact with no seek.
type piece struct {
	Request
	origin string
	info   sound.Info
	ahead  int // frames to keep queued: a second, or more at low rates
	queue  *mixer.Queue
	voice  *mixer.Voice

	// Whoever fills owns these: the piece's goroutine if it has one, or else the deck.
	music  *install.Music // nil once it is closed
	buffer []int16

	discarded chan struct{} // nil without a goroutine
}

func newPiece(r Request, music *install.Music, bus *mixer.Bus) *piece {
	info := music.Info()
	p := &piece{Request: r, origin: music.Origin, info: info, ahead: max(info.Rate, readFrames), music: music}
	p.buffer = make([]int16, readFrames*info.Channels)
	p.queue = mixer.NewQueue(info.Rate, info.Channels, p.ahead+readFrames)
	// A little now, so that the music starts with the next chunk.
	p.report(p.fill(p.ahead / 10))
	p.voice = bus.NewVoice(p.queue)
	return p
}

// fill decodes until this many frames are queued. An error ends the music after what is queued.
func (p *piece) fill(frames int) error {
	for p.music != nil && p.queue.Len() < frames {
		n, err := p.music.Read(p.buffer)
		p.queue.Write(p.buffer[:n*p.info.Channels])
		if err != nil {
			p.close()
			if !errors.Is(err, io.EOF) {
				return err
			}
		}
	}
	return nil
}

func (p *piece) report(err error) {
	if err != nil {
		p.Log.Fault(p.Call, err, p.Argument)
	}
}

func (p *piece) close() {
	if p.music != nil {
		_ = p.music.Close() // it was only read
		p.music = nil
		p.queue.Close()
	}
}

func (p *piece) feedInBackground(c *core.Core) {
	p.discarded = make(chan struct{})
	c.Go(p.Log, func() {
		defer p.close()
		ticker := time.NewTicker(feedInterval)
		defer ticker.Stop()
		for p.music != nil {
			p.report(p.fill(p.ahead))
			select {
			case <-p.discarded:
				return
			case <-ticker.C:
			}
		}
	})
}

// discard ends p, which may be nil, without waiting for a read that is under way.
func (p *piece) discard() {
	if p == nil {
		return
	}
	p.voice.Pause()
	if p.discarded != nil {
		close(p.discarded)
	} else {
		p.close()
	}
}

// Progress is how far a piece has come.
type Progress struct {
	Name, Source     string
	CD               bool
	Position, Length time.Duration
}

func (p *piece) progress() *Progress {
	return &Progress{
		Name: p.Name, Source: p.origin, CD: p.Kind == CD,
		Position: mixer.Duration(p.voice.Position(), p.info.Rate),
		Length:   mixer.Duration(max(p.info.Frames, 0), p.info.Rate),
	}
}
