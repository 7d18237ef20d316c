package cd

import (
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/stream"
)

// A Player plays tracks on the one music stream. It implements [Interface], which documents the header's calls.
type Player struct {
	music  *stream.Player
	finder *install.Finder
}

var _ Interface = (*Player)(nil)

// NewPlayer returns a Player that finds tracks with finder, and plays them on music.
func NewPlayer(music *stream.Player, finder *install.Finder) *Player {
	return &Player{music: music, finder: finder}
}

// OpenCD implements [Interface].
func (p *Player) OpenCD(string) string { return Drive }

// PlayCD implements [Interface].
func (p *Player) PlayCD(track int) error {
	start, err := p.music.Load(stream.Request{CD: true, Open: func() (*install.Music, error) { return p.finder.OpenTrack(track) }})
	start()
	return err
}

// ChangeVolumeCD implements [Interface].
func (p *Player) ChangeVolumeCD(volume int) { p.music.SetCDVolume(volume) }

// GetVolumeCD implements [Interface].
func (p *Player) GetVolumeCD() int { return p.music.CDVolume() }

// StopCD implements [Interface].
func (p *Player) StopCD() { p.music.StopStream() }

// PauseCD implements [Interface].
func (p *Player) PauseCD() { p.music.PauseStream() }

// ResumeCD implements [Interface].
func (p *Player) ResumeCD() { p.music.ResumeStream() }

// IsCDPlaying implements [Interface].
func (p *Player) IsCDPlaying() bool {
	current := p.music.Status().Current
	return current != nil && current.CD
}
