package ail

import (
	"log/slog"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/stream"
)

// OpenCD implements [cd.Interface].
func (s *System) OpenCD(volumeName string) (drive string) {
	s.command(&s.cdLog, "OpenCD", func() { drive = s.cd.OpenCD(volumeName) }, slog.String("name", volumeName))
	return drive
}

// PlayCD implements [cd.Interface].
func (s *System) PlayCD(track int) error {
	find := func() (*install.Music, error) { return s.finder.OpenTrack(track) }
	return s.playMusic(&s.cdLog, "PlayCD", slog.Int("track", track), stream.Request{CD: true}, find)
}

// ChangeVolumeCD implements [cd.Interface].
func (s *System) ChangeVolumeCD(volume int) {
	s.command(&s.cdLog, "ChangeVolumeCD", func() { s.cd.ChangeVolumeCD(volume) }, slog.Int("volume", volume))
}

// GetVolumeCD implements [cd.Interface].
func (s *System) GetVolumeCD() int { return s.cd.GetVolumeCD() }

// StopCD implements [cd.Interface].
func (s *System) StopCD() { s.command(&s.cdLog, "StopCD", s.cd.StopCD) }

// PauseCD implements [cd.Interface].
func (s *System) PauseCD() { s.command(&s.cdLog, "PauseCD", s.cd.PauseCD) }

// ResumeCD implements [cd.Interface].
func (s *System) ResumeCD() { s.command(&s.cdLog, "ResumeCD", s.cd.ResumeCD) }

// IsCDPlaying implements [cd.Interface].
func (s *System) IsCDPlaying() bool { return s.cd.IsCDPlaying() }

// SetDiscImage is [install.Finder.SetDiscImage], for PlayCD and PlayStream. In C it is AilSetDiscImage.
func (s *System) SetDiscImage(path string) {
	s.command(&s.cdLog, "SetDiscImage", func() { s.finder.SetDiscImage(path) }, slog.String("path", path))
}

// SetDiscImageFunc is [install.Finder.SetDiscImageFunc]. In C it is AilSetDiscImageFunction.
func (s *System) SetDiscImageFunc(ask func() (path string, ok bool)) { s.finder.SetDiscImageFunc(ask) }
