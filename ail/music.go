package ail

import (
	"log/slog"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/musicplayer"
	"github.com/goail/goail/ail/stream"
)

// OpenStream stops the music, discards the parked piece, ends a suspension, and forgets what it has learned about the install.
func (s *System) OpenStream() {
	s.finder.Forget()
	s.command(&s.musicLog, "OpenStream", s.music.Reset)
}

// PlayStream replaces the music with the piece that name means, and plays it once. [install.Finder.Open]
// says where it is looked for. An empty name is ignored.
//
// It fails with [ErrNoDriver], or with an error that is both [install.ErrNotFound] and [io/fs.ErrNotExist] if the
// music is missing, or with an error of package sound. The old music has then stopped all the same.
func (s *System) PlayStream(name string) error {
	argument := slog.String("name", name)
	if name == "" {
		s.musicLog.command("PlayStream", argument)
		return nil
	}
	find := func() (*install.Music, error) { return s.finder.Open(name) }
	return s.playMusic(&s.musicLog, "PlayStream", argument, musicplayer.Request{Kind: musicplayer.Stream, Name: name}, find)
}

// playMusic does the work of PlayStream and PlayCD. The call's name and argument are for the log and the recording.
func (s *System) playMusic(log *logChannel, name string, argument slog.Attr, request musicplayer.Request, find func() (*install.Music, error)) error {
	if !s.DriverPlaysSound() {
		log.command(name, argument, slog.Any("error", ErrNoDriver))
		return ErrNoDriver
	}
	request.Report = func(err error) { log.fault(name, err, argument) }
	var piece *musicplayer.Piece
	recorded := []slog.Attr{argument}
	music, err := find()
	if err == nil {
		if music.Skipped != nil {
			request.Report(music.Skipped)
		}
		log.command(name, argument, slog.String("source", music.Origin))
		recorded = append(recorded, s.recorder.StoreMusic(music.Content, request.Kind == musicplayer.CD))
		piece, err = s.music.Load(request, music)
	}

	var playErr error // Playing fails only if the System has been closed meanwhile.
	s.betweenChunks(func() {
		playErr = s.music.Play(piece) // After an error piece is nil, and the old music stops.
		s.recorder.Call(name, recorded...)
	})
	if err != nil {
		request.Report(err)
		return err
	}
	return playErr
}

// ChangeVolumeStream sets the volume of music that PlayStream starts.
func (s *System) ChangeVolumeStream(volume int) {
	s.command(&s.musicLog, "ChangeVolumeStream", func() { s.music.SetVolume(musicplayer.Stream, volume) }, slog.Int("volume", volume))
}

// GetVolumeStream returns the volume of music that PlayStream starts.
func (s *System) GetVolumeStream() int { return s.music.Volume(musicplayer.Stream) }

// StopStream stops the music. A parked piece stays parked.
func (s *System) StopStream() {
	s.command(&s.musicLog, "StopStream", s.music.Stop)
}

// PauseStream pauses the music, if any is playing, and parks it in place of what was parked.
// Other music may then play, and [System.ResumeStream] returns to the parked piece.
func (s *System) PauseStream() {
	s.command(&s.musicLog, "PauseStream", s.music.Pause)
}

// ResumeStream replaces the music with the parked piece, if there is one, at the exact frame
// where that was paused. Nothing is parked afterwards.
func (s *System) ResumeStream() {
	s.command(&s.musicLog, "ResumeStream", s.music.Resume)
}

// SuspendStreamOutput holds all music still, including music that starts meanwhile. The engine calls it
// when its window loses focus. Suspensions are not counted, and they neither pause nor park the music.
func (s *System) SuspendStreamOutput() {
	s.command(&s.musicLog, "SuspendStreamOutput", func() { s.music.SetSuspended(true) })
}

// ResumeStreamOutput undoes SuspendStreamOutput.
func (s *System) ResumeStreamOutput() {
	s.command(&s.musicLog, "ResumeStreamOutput", func() { s.music.SetSuspended(false) })
}

// IsStreamPlaying reports whether music is playing. It is true for suspended music, and false for paused music.
func (s *System) IsStreamPlaying() bool {
	request, paused := s.music.Current()
	return request != nil && !paused
}

// StreamName returns the name that PlayStream was given while that music is playing or paused, and otherwise "".
func (s *System) StreamName() string {
	if request, _ := s.music.Current(); request != nil {
		return request.Name
	}
	return ""
}

// StreamStatus returns a snapshot of the music.
func (s *System) StreamStatus() stream.Status { return s.music.Status() }
