// Package videoplayer plays a cutscene's soundtrack, which the game pushes as it decodes the video.
// The methods of ail.System document its rules.
package videoplayer

import (
	"fmt"
	"sync"
	"time"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/mixer"
)

// A Player is safe for concurrent use.
type Player struct {
	core *core.Core

	// mu guards the fields below, and the soundtrack. The audio thread never takes it.
	mu     sync.Mutex
	track  *soundtrack // It is nil while there is no soundtrack.
	volume int
}

// New returns a Player with no soundtrack.
func New(c *core.Core) *Player { return &Player{core: c, volume: sample.MaxVolume} }

// Start drops the soundtrack, and starts a paused, empty one.
func (p *Player) Start(format sound.PCM) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropTrack()
	if format.Rate < sound.MinRate || format.Rate > sound.MaxRate {
		return fmt.Errorf("%w: a rate of %d Hz, outside %d to %d", sound.ErrUnsupported, format.Rate, sound.MinRate, sound.MaxRate)
	}
	if !p.core.DriverOpen.Load() {
		return core.ErrNoDriver
	}
	p.track, err = newSoundtrack(format, p.core.Mixer.Video)
	return err
}

// Push copies data to the end of the soundtrack, if there is one.
func (p *Player) Push(data []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.track == nil {
		return nil
	}
	return p.track.push(data)
}

// SetPlaying resumes or pauses the soundtrack, if there is one.
func (p *Player) SetPlaying(playing bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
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

// Stop drops the soundtrack.
func (p *Player) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dropTrack()
}

// dropTrack ends the soundtrack, if there is one. The caller holds mu.
func (p *Player) dropTrack() {
	if p.track == nil {
		return
	}
	p.track.voice.Pause()
	if p.track.mostQueued > core.LargeSize {
		p.core.ReturnMemory()
	}
	p.track = nil
}

// SetVolume sets the volume of this soundtrack and of later ones.
func (p *Player) SetVolume(volume int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.volume = core.ClampVolume(volume)
	p.core.Mixer.Video.SetGain(core.Gain(p.volume))
}

// Volume returns the volume.
func (p *Player) Volume() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.volume
}

// Status returns a snapshot of the soundtrack. Latency is how long mixed sound takes to be heard.
func (p *Player) Status(latency time.Duration) videoaudio.Status {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.track
	if t == nil {
		return videoaudio.Status{}
	}
	queued := t.queue.Len()
	heard := mixer.Duration(t.voice.Position(), t.format.Rate)
	// While the soundtrack moves, the last of what was mixed is still on its way through the device.
	if t.playing && queued > 0 {
		heard -= latency
	}
	t.position = max(t.position, heard)
	return videoaudio.Status{Started: true, Playing: t.playing, Position: t.position, Queued: mixer.Duration(int64(queued), t.format.Rate)}
}
