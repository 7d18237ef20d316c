package ail

import (
	"errors"
	"log/slog"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
)

// StartVideoAudio drops the previous soundtrack and starts a paused, empty one. Its samples are signed 16-bit
// little-endian or unsigned 8-bit, and it is stereo if channels is 2 or more. It fails with [ErrNoDriver], or with
// [sound.ErrUnsupported] for a rate outside [sound.MinRate] to [sound.MaxRate].
func (s *System) StartVideoAudio(rate, channels int, is16Bit bool) error {
	format := sound.PCM{Rate: rate, Channels: min(max(channels, 1), 2), Bits: 8}
	if is16Bit {
		format.Bits = 16
	}
	var err error
	args := []slog.Attr{slog.Int("rate", rate), slog.Int("channels", channels), slog.Bool("is16bit", is16Bit)}
	s.betweenChunks(func() {
		err = s.video.Start(format)
		if !errors.Is(err, ErrNoDriver) {
			s.recorder.Call("StartVideoAudio", args...)
		}
	})
	if err != nil && !errors.Is(err, ErrNoDriver) {
		s.sfxLog.fault("StartVideoAudio", err, args...)
	} else {
		s.sfxLog.command("StartVideoAudio", args...)
	}
	return err
}

// PushVideoAudio copies data to the end of the soundtrack, and never waits for it to play. The data may end in
// the middle of a frame. With no soundtrack it is ignored. It fails only with [videoaudio.ErrQueueFull].
func (s *System) PushVideoAudio(data []byte) error {
	// A copy of this many bytes, six seconds of CD sound, is too short to hold up the audio thread.
	const quickSize = 1 << 20
	var err error
	size := slog.Int("size", len(data))
	recorded := append([]slog.Attr{size}, s.recorder.StorePush(data)...)
	push := func() {
		err = s.video.Push(data)
		s.recorder.Call("PushVideoAudio", recorded...)
	}
	if len(data) <= quickSize {
		s.betweenChunks(push)
	} else {
		push()
		s.recorder.Flush()
	}

	if err != nil {
		s.sfxLog.fault("PushVideoAudio", err, size)
	} else {
		s.sfxLog.command("PushVideoAudio", size)
	}
	return err
}

// ResumeVideoAudio lets the soundtrack play. If it runs dry there is silence until the next push, and nothing is lost.
func (s *System) ResumeVideoAudio() {
	s.command(&s.sfxLog, "ResumeVideoAudio", func() { s.video.SetPlaying(true) })
}

// PauseVideoAudio holds the soundtrack where it is.
func (s *System) PauseVideoAudio() {
	s.command(&s.sfxLog, "PauseVideoAudio", func() { s.video.SetPlaying(false) })
}

// StopVideoAudio drops the soundtrack.
func (s *System) StopVideoAudio() {
	s.command(&s.sfxLog, "StopVideoAudio", s.video.Stop)
}

// ChangeVolumeVideoAudio sets the volume of this soundtrack and of later ones. The engine has no such call.
func (s *System) ChangeVolumeVideoAudio(volume int) {
	s.command(&s.sfxLog, "ChangeVolumeVideoAudio", func() { s.video.SetVolume(volume) }, slog.Int("volume", volume))
}

// GetVolumeVideoAudio returns the volume of soundtracks.
func (s *System) GetVolumeVideoAudio() int { return s.video.Volume() }

// VideoAudioPosition returns how much of the soundtrack has been heard, for a video player to time its
// pictures by. It allows for the device's latency, stands still while the soundtrack is paused or has run dry,
// and never goes back. With backend/pull it cannot allow for the reader's buffer.
// It is 0 with no soundtrack. The engine has no such call.
func (s *System) VideoAudioPosition() time.Duration { return s.VideoStatus().Position }

// VideoStatus returns a snapshot of the soundtrack.
func (s *System) VideoStatus() videoaudio.Status {
	var latency time.Duration
	if output := s.output.Load(); output != nil {
		latency = output.Status().Latency
	}
	return s.video.Status(latency)
}
