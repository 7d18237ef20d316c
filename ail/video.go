package ail

import (
	"cmp"
	"log/slog"
	"sync"
	"time"

	"github.com/goail/goail/ail/videoaudio"
)

// StartVideoAudio implements [videoaudio.Interface].
func (s *System) StartVideoAudio(rate, channels int, is16Bit bool) error {
	args := []slog.Attr{slog.Int("rate", rate), slog.Int("channels", channels), slog.Bool("is16bit", is16Bit)}
	isSilent := !s.driverOpen.Load()
	s.silentVideo.update(func(v *silentVideo) { v.started, v.playing, v.position = isSilent, false, 0 })
	if isSilent {
		s.sfxLog.command("StartVideoAudio", args...)
		return ErrNoDriver
	}
	var err error
	closedErr := s.startSound(func() {
		err = s.video.StartVideoAudio(rate, channels, is16Bit)
		s.recorder.Load().Call("StartVideoAudio", args...)
	})
	s.sfxLog.outcome("StartVideoAudio", err, args...)
	return cmp.Or(err, closedErr)
}

// PushVideoAudio implements [videoaudio.Interface].
func (s *System) PushVideoAudio(data []byte) error {
	// A copy of this many bytes, six seconds of CD sound, is too short to hold up the audio thread.
	const quickSize = 1 << 20
	var err error
	recording, size := s.recorder.Load(), slog.Int("size", len(data))
	recorded := append([]slog.Attr{size}, recording.StorePush(data)...)
	push := func() {
		err = s.video.PushVideoAudio(data)
		recording.Call("PushVideoAudio", recorded...)
	}
	if len(data) <= quickSize || s.feeder.Offline() {
		s.betweenChunks(push)
	} else {
		push()
		recording.Flush()
	}
	s.sfxLog.outcome("PushVideoAudio", err, size)
	return err
}

// ResumeVideoAudio implements [videoaudio.Interface].
func (s *System) ResumeVideoAudio() {
	s.silentVideo.update(func(v *silentVideo) { v.playing = true })
	s.command(&s.sfxLog, "ResumeVideoAudio", s.video.ResumeVideoAudio)
}

// PauseVideoAudio implements [videoaudio.Interface].
func (s *System) PauseVideoAudio() {
	s.silentVideo.update(func(v *silentVideo) { v.playing = false })
	s.command(&s.sfxLog, "PauseVideoAudio", s.video.PauseVideoAudio)
}

// StopVideoAudio implements [videoaudio.Interface].
func (s *System) StopVideoAudio() {
	s.silentVideo.update(func(v *silentVideo) { v.started, v.position = false, 0 })
	s.command(&s.sfxLog, "StopVideoAudio", s.video.StopVideoAudio)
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
// It is 0 with no soundtrack. If StartVideoAudio found no driver, it runs on the wall clock. The engine has no such call.
func (s *System) VideoAudioPosition() time.Duration {
	return s.VideoStatus().Position + s.silentVideo.currentPosition()
}

// VideoStatus returns a snapshot of the soundtrack.
func (s *System) VideoStatus() videoaudio.Status {
	var latency time.Duration
	if output := s.output.Load(); output != nil {
		latency = output.Status().Latency
	}
	return s.video.Status(latency)
}

// A silentVideo times a cutscene that started with no driver, and so has no sound to follow.
type silentVideo struct {
	mu                          sync.Mutex
	started, playing, unfocused bool
	position                    time.Duration
	updated                     time.Time
}

func (v *silentVideo) currentPosition() (position time.Duration) {
	v.update(func(v *silentVideo) { position = v.position })
	return position
}

// update brings the position up to date, and then calls change with the lock held.
func (v *silentVideo) update(change func(*silentVideo)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	now := time.Now()
	if v.started && v.playing && !v.unfocused {
		v.position += now.Sub(v.updated)
	}
	v.updated = now
	change(v)
}
