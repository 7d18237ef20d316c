package ail

import (
	"cmp"
	"log/slog"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/stream"
)

// OpenStream implements [stream.Interface].
func (s *System) OpenStream() { s.command(&s.musicLog, "OpenStream", s.music.OpenStream) }

// PlayStream implements [stream.Interface].
func (s *System) PlayStream(name string) error {
	argument := slog.String("name", name)
	if name == "" {
		s.musicLog.command("PlayStream", argument)
		return nil
	}
	find := func() (*install.Music, error) {
		if replacement := s.packs.Load().Music(name); replacement != nil {
			return replacement, nil
		}
		return s.finder.Open(name)
	}
	return s.playMusic(&s.musicLog, "PlayStream", argument, stream.Request{Name: name}, find)
}

// playMusic does the work of PlayStream and PlayCD. The call's name and argument are for the log and the recording.
func (s *System) playMusic(log *logChannel, name string, argument slog.Attr, request stream.Request, find func() (*install.Music, error)) error {
	if !s.driverOpen.Load() {
		log.command(name, argument, slog.Any("error", ErrNoDriver))
		return ErrNoDriver
	}
	recording, recorded := s.recorder.Load(), []slog.Attr{argument}
	request.Report = func(err error) { log.fault(name, err, argument) }
	request.Open = func() (*install.Music, error) {
		music, err := find()
		if err != nil {
			return nil, err
		}
		if music.Skipped != nil {
			request.Report(music.Skipped)
		}
		log.command(name, argument, slog.String("source", music.Origin))
		recorded = append(recorded, recording.StoreMusic(music.Content, request.CD))
		return music, nil
	}
	start, err := s.music.Load(request)
	closedErr := s.startSound(func() {
		start()
		recording.Call(name, recorded...)
	})
	if err != nil {
		request.Report(err)
	}
	return cmp.Or(err, closedErr)
}

// ChangeVolumeStream implements [stream.Interface].
func (s *System) ChangeVolumeStream(volume int) {
	s.command(&s.musicLog, "ChangeVolumeStream", func() { s.music.ChangeVolumeStream(volume) }, slog.Int("volume", volume))
}

// GetVolumeStream implements [stream.Interface].
func (s *System) GetVolumeStream() int { return s.music.GetVolumeStream() }

// StopStream implements [stream.Interface].
func (s *System) StopStream() { s.command(&s.musicLog, "StopStream", s.music.StopStream) }

// PauseStream implements [stream.Interface].
func (s *System) PauseStream() { s.command(&s.musicLog, "PauseStream", s.music.PauseStream) }

// ResumeStream implements [stream.Interface].
func (s *System) ResumeStream() { s.command(&s.musicLog, "ResumeStream", s.music.ResumeStream) }

// SuspendStreamOutput implements [stream.Interface].
func (s *System) SuspendStreamOutput() {
	s.command(&s.musicLog, "SuspendStreamOutput", s.music.SuspendStreamOutput)
}

// ResumeStreamOutput implements [stream.Interface].
func (s *System) ResumeStreamOutput() {
	s.command(&s.musicLog, "ResumeStreamOutput", s.music.ResumeStreamOutput)
}

// IsStreamPlaying implements [stream.Interface].
func (s *System) IsStreamPlaying() bool { return s.music.IsStreamPlaying() }

// StreamName implements [stream.Interface].
func (s *System) StreamName() string { return s.music.StreamName() }

// StreamStatus returns a snapshot of the music.
func (s *System) StreamStatus() stream.Status { return s.music.Status() }
