package stream

import (
	"sync"
	"sync/atomic"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/volume"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// A Player plays music on one bus of a mixer. It implements [Interface], which documents the header's calls.
type Player struct {
	bus        *mixer.Bus
	feeder     *feed.Feeder
	finder     *install.Finder
	logEnabled atomic.Bool

	// mu guards the fields below. The audio thread never takes it, and it is not held while a file is read.
	mu sync.Mutex
	// Either of current and parked may be nil. While both are the same piece, the music is paused.
	current, parked  *playback
	suspended        bool // SuspendStreamOutput is in force.
	unfocused        bool // The window has no focus, which holds the music whatever suspended says.
	volume, cdVolume int
}

var _ Interface = (*Player)(nil)

// NewPlayer returns a Player with no music, which looks names up with finder. The bus must belong to the feeder's mixer.
func NewPlayer(bus *mixer.Bus, feeder *feed.Feeder, finder *install.Finder) *Player {
	return &Player{bus: bus, feeder: feeder, finder: finder, volume: volume.Max, cdVolume: volume.Max}
}

// OpenStream implements [Interface].
func (p *Player) OpenStream() {
	p.finder.Forget()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchTo(nil)
	p.parked.discard()
	p.parked, p.suspended = nil, false
	p.applyHold()
}

// PlayStream implements [Interface].
func (p *Player) PlayStream(name string) error {
	if name == "" {
		return nil
	}
	start, err := p.Load(Request{Name: name, Open: func() (*install.Music, error) { return p.finder.Open(name) }})
	start()
	return err
}

// switchTo makes next the current piece, or stops the music if next is nil. The caller holds mu.
func (p *Player) switchTo(next *playback) {
	if p.current != p.parked {
		p.current.discard()
	}
	p.current = next
	if next != nil {
		p.applyVolume()
		next.voice.Play()
	}
}

// ChangeVolumeStream implements [Interface].
func (p *Player) ChangeVolumeStream(level int) { p.setVolume(&p.volume, level) }

// SetCDVolume sets the volume of music whose [Request] says CD. Package cd uses it.
func (p *Player) SetCDVolume(level int) { p.setVolume(&p.cdVolume, level) }

func (p *Player) setVolume(which *int, level int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*which = volume.Clamp(level)
	if p.current != nil {
		p.applyVolume()
	}
}

// applyVolume gives the current piece the volume of the call that started it. The caller holds mu.
func (p *Player) applyVolume() {
	gain := volume.Gain(p.volume)
	if p.current.CD {
		gain = volume.Gain(p.cdVolume)
	}
	p.current.voice.SetGain(gain, gain)
}

// GetVolumeStream implements [Interface].
func (p *Player) GetVolumeStream() int { return p.getVolume(&p.volume) }

// CDVolume returns what SetCDVolume has set.
func (p *Player) CDVolume() int { return p.getVolume(&p.cdVolume) }

func (p *Player) getVolume(which *int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return *which
}

// StopStream implements [Interface].
func (p *Player) StopStream() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.switchTo(nil)
}

// PauseStream implements [Interface].
func (p *Player) PauseStream() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasMusic() {
		p.switchTo(nil)
	}
	if p.current == p.parked {
		return
	}
	p.parked.discard()
	p.parked = p.current
	if p.current != nil {
		p.current.voice.Pause()
	}
}

// ResumeStream implements [Interface].
func (p *Player) ResumeStream() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.parked != nil {
		p.switchTo(p.parked)
		p.parked = nil
	}
}

// SuspendStreamOutput implements [Interface].
func (p *Player) SuspendStreamOutput() { p.setHold(&p.suspended, true) }

// ResumeStreamOutput implements [Interface].
func (p *Player) ResumeStreamOutput() { p.setHold(&p.suspended, false) }

// SetFocus holds all music still while the window has no focus. No other call ends that hold.
func (p *Player) SetFocus(focused bool) { p.setHold(&p.unfocused, !focused) }

func (p *Player) setHold(which *bool, held bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	*which = held
	p.applyHold()
}

// applyHold tells the mixer whether the music stands still. The caller holds mu.
func (p *Player) applyHold() { p.bus.SetHeld(p.suspended || p.unfocused) }

// hasMusic reports whether a piece is playing or paused. The caller holds mu.
func (p *Player) hasMusic() bool { return p.current != nil && !p.current.voice.Ended() }

// IsStreamPlaying implements [Interface].
func (p *Player) IsStreamPlaying() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hasMusic() && p.current != p.parked
}

// StreamName implements [Interface].
func (p *Player) StreamName() string {
	if current := p.Status().Current; current != nil {
		return current.Name
	}
	return ""
}

// MusicLogEnable implements [Interface].
func (p *Player) MusicLogEnable(enable bool) { p.logEnabled.Store(enable) }

// MusicLogIsEnabled implements [Interface].
func (p *Player) MusicLogIsEnabled() bool { return p.logEnabled.Load() }

// Status returns a snapshot of the music.
func (p *Player) Status() Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	status := Status{Suspended: p.suspended || p.unfocused}
	if p.hasMusic() {
		status.Current, status.Paused = p.current.status(), p.current == p.parked
	}
	if p.parked != nil {
		status.Parked = p.parked.status()
	}
	return status
}
