package videoaudio

import (
	"fmt"
	"sync"
	"time"

	"github.com/goail/goail/ail/internal/volume"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/mixer"
)

// A Player plays soundtracks on one bus of a mixer. It implements [Interface], which documents the header's calls.
type Player struct {
	bus *mixer.Bus

	// mu guards the fields below, and the soundtrack. The audio thread never takes it.
	mu     sync.Mutex
	track  *soundtrack // It is nil while there is no soundtrack.
	volume int
}

var _ Interface = (*Player)(nil)

// NewPlayer returns a Player with no soundtrack.
func NewPlayer(bus *mixer.Bus) *Player { return &Player{bus: bus, volume: volume.Max} }

// StartVideoAudio implements [Interface].
func (p *Player) StartVideoAudio(rate, channels int, is16Bit bool) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setPlaying(false)
	p.track = nil
	if rate < sound.MinRate || rate > sound.MaxRate {
		return fmt.Errorf("%w: a rate of %d Hz, outside %d to %d", sound.ErrUnsupported, rate, sound.MinRate, sound.MaxRate)
	}
	format := sound.PCM{Rate: rate, Channels: min(max(channels, 1), 2), Bits: 8}
	if is16Bit {
		format.Bits = 16
	}
	p.track, err = newSoundtrack(format, p.bus)
	return err
}

// PushVideoAudio implements [Interface].
func (p *Player) PushVideoAudio(data []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.track == nil {
		return nil
	}
	return p.track.push(data)
}

// ResumeVideoAudio implements [Interface].
func (p *Player) ResumeVideoAudio() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setPlaying(true)
}

// PauseVideoAudio implements [Interface].
func (p *Player) PauseVideoAudio() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setPlaying(false)
}

// StopVideoAudio implements [Interface].
func (p *Player) StopVideoAudio() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.setPlaying(false)
	p.track = nil
}

// setPlaying resumes or pauses the soundtrack, if there is one. The caller holds mu.
func (p *Player) setPlaying(playing bool) {
	if p.track == nil {
		return
	}
	p.track.playing = playing
	if playing {
		p.track.voice.Play()
	} else {
		p.track.voice.Pause()
	}
}

// SetVolume sets the volume, from 0 to 127, of this soundtrack and of later ones.
func (p *Player) SetVolume(level int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.volume = volume.Clamp(level)
	p.bus.SetGain(volume.Gain(p.volume))
}

// Volume returns that volume.
func (p *Player) Volume() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.volume
}

// Status returns a snapshot of the soundtrack. Latency is how long mixed sound takes to be heard.
func (p *Player) Status(latency time.Duration) Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.track
	if t == nil {
		return Status{}
	}
	queued := t.queue.Len()
	heard := mixer.Duration(t.voice.Position(), t.format.Rate)
	// While the soundtrack moves, the last of what was mixed is still on its way through the device.
	if t.playing && queued > 0 {
		heard -= latency
	}
	t.position = max(t.position, heard)
	return Status{Started: true, Playing: t.playing, Position: t.position, Queued: mixer.Duration(int64(queued), t.format.Rate)}
}
