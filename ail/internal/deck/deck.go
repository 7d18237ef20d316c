// Package deck is the one music stream and its park, which STREAM.H and CD.H both control.
package deck

import (
	"log/slog"
	"sync"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
)

// A Kind is the header that started a piece. Each has a volume of its own.
type Kind int

// The kinds.
const (
	Stream Kind = iota
	CD
)

// A Deck plays one piece of music, and keeps one parked.
type Deck struct {
	Core   *core.Core
	Finder *install.Finder

	mu sync.Mutex
	// Either may be nil. While they are the same, the music is paused.
	current, parked *piece
	suspended       bool
	volumes         [2]int // by Kind
}

// New returns a silent deck.
func New(c *core.Core, finder *install.Finder) *Deck {
	d := &Deck{Core: c, Finder: finder, volumes: [2]int{core.MaxVolume, core.MaxVolume}}
	part := core.Part{Stop: d.Reset}
	if c.Offline {
		part.Prepare = d.fill
	}
	c.Add(part)
	return d
}

// fill does offline what each piece's goroutine does live.
func (d *Deck) fill(frames int) int {
	d.mu.Lock()
	p := d.current
	var err error
	if p != nil {
		err = p.fill(p.ahead)
	}
	d.mu.Unlock()
	if err != nil {
		p.report(err)
	}
	return frames
}

// A Request is a call that asks for music.
type Request struct {
	Kind Kind
	Name string // for StreamName
	Find func() (*install.Music, error)

	Log      *core.Channel
	Call     string
	Argument slog.Attr
}

// Play replaces the music. The old music stops even if the new cannot be played.
func (d *Deck) Play(r Request) error {
	if !d.Core.IsOpen() {
		r.Log.Command(r.Call, r.Argument, slog.Any("error", core.ErrNoDriver))
		return core.ErrNoDriver
	}
	music, err := r.Find()
	if err != nil {
		d.Stop()
		r.Log.Fault(r.Call, err, r.Argument)
		return err
	}
	if music.Skipped != nil {
		r.Log.Fault(r.Call, music.Skipped, r.Argument)
	}
	r.Log.Command(r.Call, r.Argument, slog.String("source", music.Origin))
	return d.start(newPiece(r, music, d.Core.Mixer.Music))
}

func (d *Deck) start(p *piece) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.Core.IsOpen() {
		p.discard()
		return core.ErrNoDriver
	}
	if !d.Core.Offline {
		p.feedInBackground(d.Core)
	}
	d.play(p)
	return nil
}

// play makes p, which may be nil, the music.
func (d *Deck) play(p *piece) {
	if d.current != d.parked {
		d.current.discard()
	}
	if d.current = p; p != nil {
		d.applyVolume()
		p.voice.Play()
	}
}

// Stop ends the music and leaves the park alone.
func (d *Deck) Stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.play(nil)
}

// Pause parks the music, if any is playing.
func (d *Deck) Pause() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.isOn() && d.current != d.parked {
		d.current.voice.Pause()
		d.parked.discard()
		d.parked = d.current
	}
}

// Resume plays what is parked, if anything is.
func (d *Deck) Resume() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.parked != nil {
		d.play(d.parked)
		d.parked = nil
	}
}

// Suspend holds the music bus still, or lets it go.
func (d *Deck) Suspend(suspended bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.suspend(suspended)
}

func (d *Deck) suspend(suspended bool) {
	d.suspended = suspended
	d.Core.Mixer.Music.SetHeld(suspended)
}

// Reset stops the music, and forgets the park, the suspension and the install.
func (d *Deck) Reset() {
	d.Finder.Forget()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.play(nil)
	d.parked.discard()
	d.parked = nil
	d.suspend(false)
}

// SetVolume sets the volume of one kind of music.
func (d *Deck) SetVolume(kind Kind, volume int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.volumes[kind] = core.ClampVolume(volume)
	if d.current != nil {
		d.applyVolume()
	}
}

func (d *Deck) applyVolume() {
	gain := core.Gain(d.volumes[d.current.Kind])
	d.current.voice.SetGain(gain, gain)
}

// Volume returns the volume of one kind of music.
func (d *Deck) Volume(kind Kind) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.volumes[kind]
}

func (d *Deck) isOn() bool { return d.current != nil && !d.current.voice.Ended() }

// Current returns what asked for the music that is playing or paused, or nil. Unlike
// Status it leaves the mixer alone, so callers may spin on it.
func (d *Deck) Current() (r *Request, paused bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.isOn() {
		return nil, false
	}
	return &d.current.Request, d.current == d.parked
}

// Status returns the music and the park, each nil if there is none.
func (d *Deck) Status() (current, parked *Progress, paused, suspended bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.isOn() {
		current, paused = d.current.progress(), d.current == d.parked
	}
	if d.parked != nil {
		parked = d.parked.progress()
	}
	return current, parked, paused, d.suspended
}
