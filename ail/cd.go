package ail

import (
	"log/slog"

	"github.com/goail/goail/ail/cd"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/musicplayer"
)

// OpenCD returns [cd.Drive]. It opens nothing, because a disc is looked for each time that music is.
func (s *System) OpenCD(volumeName string) string {
	s.command(&s.cdLog, "OpenCD", func() {}, slog.String("name", volumeName))
	return cd.Drive
}

// PlayCD replaces the music with a track of the disc, where track 1 is the data track.
// [install.Finder.OpenTrack] says where it is looked for. It fails as [System.PlayStream] does.
func (s *System) PlayCD(track int) error {
	find := func() (*install.Music, error) { return s.finder.OpenTrack(track) }
	return s.playMusic(&s.cdLog, "PlayCD", slog.Int("track", track), musicplayer.Request{Kind: musicplayer.CD}, find)
}

// ChangeVolumeCD sets the volume of music that PlayCD starts.
func (s *System) ChangeVolumeCD(volume int) {
	s.command(&s.cdLog, "ChangeVolumeCD", func() { s.music.SetVolume(musicplayer.CD, volume) }, slog.Int("volume", volume))
}

// GetVolumeCD returns the volume of music that PlayCD starts.
func (s *System) GetVolumeCD() int { return s.music.Volume(musicplayer.CD) }

// StopCD does the same as [System.StopStream].
func (s *System) StopCD() {
	s.command(&s.cdLog, "StopCD", s.music.Stop)
}

// PauseCD does the same as [System.PauseStream].
func (s *System) PauseCD() {
	s.command(&s.cdLog, "PauseCD", s.music.Pause)
}

// ResumeCD does the same as [System.ResumeStream].
func (s *System) ResumeCD() {
	s.command(&s.cdLog, "ResumeCD", s.music.Resume)
}

// IsCDPlaying reports whether music that PlayCD started is playing or paused. It is false for music that
// PlayStream started, even if that was found on a CD track, because the engine would mistake which music is on.
func (s *System) IsCDPlaying() bool {
	request, _ := s.music.Current()
	return request != nil && request.Kind == musicplayer.CD
}

// SetDiscImage names the image or cue sheet that PlayCD and PlayStream use, so that they do not search
// for one. An empty path clears it. In C it is AilSetDiscImage.
func (s *System) SetDiscImage(path string) {
	s.command(&s.cdLog, "SetDiscImage", func() { s.finder.SetDiscImage(path) }, slog.String("path", path))
}

// SetDiscImageFunc sets a function that is asked for an image or cue sheet, from inside each call that
// needs a disc while SetDiscImage has named none. Nil clears it. In C it is AilSetDiscImageFunction.
func (s *System) SetDiscImageFunc(ask func() (path string, ok bool)) { s.finder.SetDiscImageFunc(ask) }
