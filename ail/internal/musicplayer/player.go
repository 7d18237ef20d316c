// Package musicplayer plays one piece of music and keeps one more parked. The engine's Stream
// calls and its CD calls both control it. The methods of ail.System document its rules.
package musicplayer

import (
	"sync"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
)

// A Kind says which call started a piece. Each kind has a volume of its own.
type Kind int

// The kinds of piece.
const (
	Stream Kind = iota // PlayStream started it.
	CD                 // PlayCD started it.
)

// A Request says how a piece was asked for.
type Request struct {
	Kind Kind
	Name string // The name that PlayStream was given. It is empty for a CD track.
	// Report is told of a read error that ends the piece early.
	Report func(error)
}

// A Player is safe for concurrent use.
type Player struct {
	core *core.Core

	// mu guards the fields below. The audio thread never takes it, and it is not held while a file is read.
	mu sync.Mutex
	// Either of current and parked may be nil. While both are the same piece, the music is paused.
	current, parked *Piece
	suspended       bool   // SuspendStreamOutput is in force.
	unfocused       bool   // The window has no focus, which holds the music whatever suspended says.
	volumes         [2]int // Indexed by Kind.
}

// New returns a Player with no music.
func New(c *core.Core) *Player {
	return &Player{core: c, volumes: [2]int{sample.MaxVolume, sample.MaxVolume}}
}

// Play replaces the music with a piece from Load, or stops it if next is nil.
func (p *Player) Play(next *Piece) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.core.DriverOpen.Load() {
		next.discard()
		return core.ErrNoDriver
	}
	p.switchTo(next)
	return nil
}

// switchTo makes next the current piece, or stops the music if next is nil. The caller holds mu.
func (p *Player) switchTo(next *Piece) {
	if p.current != p.parked {
		p.current.discard()
	}
	p.current = next
	if next != nil {
		p.applyVolume()
		next.voice.Play()
	}
}

// Stop ends the music, and leaves the parked piece alone.
func (p *Player) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchTo(nil)
}

// Pause pauses and parks the music, if any is playing.
func (p *Player) Pause() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hasMusic() && p.current != p.parked {
		p.current.voice.Pause()
		p.parked.discard()
		p.parked = p.current
	}
}

// Resume plays the parked piece, if there is one.
func (p *Player) Resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parked != nil {
		p.switchTo(p.parked)
		p.parked = nil
	}
}

// SetSuspended holds all music still, or lets it go on.
func (p *Player) SetSuspended(suspended bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.suspended = suspended
	p.applyHold()
}

// SetFocus holds all music still while the window has no focus. No other call ends that hold.
func (p *Player) SetFocus(focused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unfocused = !focused
	p.applyHold()
}

// applyHold tells the mixer whether the music stands still. The caller holds mu.
func (p *Player) applyHold() { p.core.Mixer.Music.SetHeld(p.suspended || p.unfocused) }

// Reset stops the music, discards the parked piece and ends the suspension.
func (p *Player) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchTo(nil)
	p.parked.discard()
	p.parked, p.suspended = nil, false
	p.applyHold()
}

// SetVolume sets the volume of one kind of music.
func (p *Player) SetVolume(kind Kind, volume int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.volumes[kind] = core.ClampVolume(volume)
	if p.current != nil {
		p.applyVolume()
	}
}

// applyVolume gives the current piece the volume of its kind. The caller holds mu.
func (p *Player) applyVolume() {
	gain := core.Gain(p.volumes[p.current.Kind])
	p.current.voice.SetGain(gain, gain)
}

// Volume returns the volume of one kind of music.
func (p *Player) Volume(kind Kind) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.volumes[kind]
}

// hasMusic reports whether a piece is playing or paused. The caller holds mu.
func (p *Player) hasMusic() bool { return p.current != nil && !p.current.voice.Ended() }

// Current returns the request of the piece that is playing or paused, or nil if there is none.
// It does not take the mixer's lock, so a game that spins on it cannot hold up the audio thread.
func (p *Player) Current() (request *Request, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasMusic() {
		return nil, false
	}
	return &p.current.Request, p.current == p.parked
}

// Status returns a snapshot of the music.
func (p *Player) Status() stream.Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := stream.Status{Suspended: p.suspended || p.unfocused}
	if p.hasMusic() {
		status.Current, status.Paused = p.current.status(), p.current == p.parked
	}
	if p.parked != nil {
		status.Parked = p.parked.status()
	}
	return status
}
