package ail

import (
	"errors"
	"log/slog"
	"slices"

	"github.com/goail/goail/ail/internal/sampleplayer"
	"github.com/goail/goail/ail/sample"
)

// PlaySample plays a whole sound file that is held in memory, and keeps no reference to data.
//
// The user number is the game's own name for the sound; it chooses the sample's priority, and later calls take it
// in place of a handle. The pitchbend is the speed times 4096, and 0 or less means [sample.PitchbendNormal].
// The sample plays repeat times: [sample.Forever] makes an endless loop, and a negative count plays it once.
//
// It fails, and disturbs no voice, with [sample.ErrNoVoice], [ErrNoDriver] or an error of package sound.
// An endless loop that gets no voice does not fail: it waits for one, and counts as playing.
func (s *System) PlaySample(data []byte, user uint32, pitchbend, repeat, volume, pan int) (sample.Handle, error) {
	return s.PlaySampleParts([][]byte{data}, user, pitchbend, repeat, volume, pan)
}

// PlaySampleParts is [System.PlaySample] for several sound files, which play in turn as one sample with no
// hole between them. The game stores long lines of dialogue in such parts. All the parts must have the same
// rate and number of channels. The engine has no such call.
func (s *System) PlaySampleParts(parts [][]byte, user uint32, pitchbend, repeat, volume, pan int) (sample.Handle, error) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	// The spare capacity is for the results that the log line gets below.
	args := append(make([]slog.Attr, 0, 9), slog.Int("size", size), slog.Uint64("user", uint64(user)),
		slog.Int("pitchbend", pitchbend), slog.Int("repeat", repeat), slog.Int("volume", volume), slog.Int("pan", pan))

	started := sampleplayer.Started{Handle: sample.NoHandle}
	playback, err := s.samples.Load(sampleplayer.Request{
		Files: parts, User: user, Pitchbend: pitchbend, Repeat: repeat, Volume: volume, Pan: pan,
		Report: func(err error) { s.sfxLog.fault("PlaySample", err, slog.Uint64("user", uint64(user))) },
	})
	if err == nil {
		now, stored := s.samples.Clock.Now(), s.recorder.StoreSample(parts)
		s.betweenChunks(func() {
			started, err = s.samples.Start(now, playback)
			if s.recorder != nil {
				results := []slog.Attr{slog.Uint64("clock", uint64(now.Millis)), slog.Any("handle", started.Handle)}
				// In a recording the stored sound takes the place of the size.
				s.recorder.Call("PlaySample", slices.Concat([]slog.Attr{stored}, args[1:], results)...)
			}
		})
	}

	switch {
	case errors.Is(err, sample.ErrNoVoice) || errors.Is(err, ErrNoDriver):
		// These are ordinary in a busy scene and in a headless run, so they are not faults.
		s.sfxLog.command("PlaySample REJECTED", append(args, slog.Any("error", err))...)
	case err != nil:
		s.sfxLog.fault("PlaySample REJECTED", err, args...)
	case started.Victim != 0:
		s.sfxLog.command("PlaySample STEAL", append(args, slog.Any("handle", started.Handle), slog.Any("from", started.Victim))...)
	default:
		waiting := started.Handle.Slot() == sample.WaitingSlot
		s.sfxLog.command("PlaySample ALLOC", append(args, slog.Any("handle", started.Handle), slog.Bool("waiting", waiting))...)
	}
	return started.Handle, err
}

// ChangePitchbendSample changes a sample's speed. A pitchbend of 0 or less is ignored.
func (s *System) ChangePitchbendSample(handle sample.Handle, pitchbend int) {
	now := s.samples.Clock.NowIfReplaying()
	s.command(&s.sfxLog, "ChangePitchbendSample", func() { s.samples.SetPitchbend(now, handle, pitchbend) },
		slog.Any("sample", handle), slog.Int("pitchbend", pitchbend))
}

// ChangeVolumePanSample changes a sample's volume and pan.
func (s *System) ChangeVolumePanSample(handle sample.Handle, volume, pan int) {
	now := s.samples.Clock.NowIfReplaying()
	s.command(&s.sfxLog, "ChangeVolumePanSample", func() { s.samples.SetVolumePan(now, handle, volume, pan) },
		slog.Any("sample", handle), slog.Int("volume", volume), slog.Int("pan", pan))
}

// StopOneSample stops a sample.
func (s *System) StopOneSample(handle sample.Handle) {
	now := s.samples.Clock.NowIfReplaying()
	s.command(&s.sfxLog, "StopOneSample", func() { s.samples.Stop(now, handle) }, slog.Any("sample", handle))
}

// StopSamples stops every sample, sets the pause count to 0, and starts the sequence of handles
// from 1 again. It leaves a fade as it is.
func (s *System) StopSamples() {
	s.command(&s.sfxLog, "StopSamples", s.samples.StopAll)
}

// PauseSamples holds all samples still, including those that start meanwhile. Pauses are counted:
// the samples go on when each has been undone by [System.ResumeSamples].
func (s *System) PauseSamples() {
	now := s.samples.Clock.NowIfReplaying()
	s.command(&s.sfxLog, "PauseSamples", func() { s.samples.Pause(now) })
}

// ResumeSamples undoes one PauseSamples, if there is one.
func (s *System) ResumeSamples() {
	now := s.samples.Clock.NowIfReplaying()
	s.command(&s.sfxLog, "ResumeSamples", func() { s.samples.Resume(now) })
}

// GetSamplesPausedCount returns how many pauses have not been undone.
func (s *System) GetSamplesPausedCount() int { return s.samples.PausedCount() }

// IsSamplePlaying reports whether a sample sounds, is paused, or waits for a voice.
func (s *System) IsSamplePlaying(handle sample.Handle) bool { return s.SampleStartTime(handle) != 0 }

// SampleStartTime returns the game clock at a sample's start, 1 if that was 0, or 0 if
// the sample is not playing. It is what IsSamplePlaying returns in C.
func (s *System) SampleStartTime(handle sample.Handle) uint32 {
	return s.samples.StartTime(s.samples.Clock.NowIfReplaying(), handle)
}

// SetMasterVolumeSample scales all samples. It does not affect music or cutscenes.
func (s *System) SetMasterVolumeSample(volume int) {
	s.command(&s.sfxLog, "SetMasterVolumeSample", func() { s.samples.SetMasterVolume(volume) }, slog.Int("volume", volume))
}

// InverseStereoSample swaps the samples' left and right, or stops doing so.
func (s *System) InverseStereoSample(inverse bool) {
	s.command(&s.sfxLog, "InverseStereoSample", func() { s.samples.SetInverseStereo(inverse) }, slog.Bool("inverse", inverse))
}

// FadeOutSamples starts to fade all samples out over delay milliseconds, unless that fade has been
// started already, and returns the milliseconds left. A delay of 0 or less starts nothing and returns 0.
// After the fade the samples stay silent, new ones too, until [System.FadeInSamples].
//
// A fade runs on the wall clock, and reaches its end whether it is polled or not. Offline its clock
// is the sound rendered, and a poll with nothing rendered since the last one counts as 1 ms.
func (s *System) FadeOutSamples(delay int) (left int) {
	if delay <= 0 {
		return 0
	}
	fade := s.pollFade("FadeOutSamples", true, delay)
	return fade.Length - fade.Elapsed
}

// FadeInSamples starts to fade the samples back in over delay milliseconds, unless that fade has been
// started already, and returns the milliseconds gone, up to delay. If the samples were not faded out, it
// returns delay at once. A delay of 0 or less restores the samples at once and returns 0.
func (s *System) FadeInSamples(delay int) (gone int) {
	delay = max(delay, 0)
	fade := s.pollFade("FadeInSamples", false, delay)
	if fade.Elapsed == fade.Length {
		return delay
	}
	return min(fade.Elapsed, delay)
}

// pollFade does the work of FadeOutSamples and FadeInSamples.
func (s *System) pollFade(name string, out bool, delay int) sampleplayer.Progress {
	fade := s.samples.Fader.Poll(out, delay)
	if fade.HasEffect {
		s.betweenChunks(func() {
			s.samples.Fader.Apply()
			s.recordPoll(name, delay, fade)
		})
	}
	if fade.Started {
		s.sfxLog.command(name, slog.Int("delay", delay))
	}
	return fade
}

// SetSamplePriority sets the priority, clamped, of later plays of a user number. In C it is AilSetSamplePriority.
func (s *System) SetSamplePriority(user uint32, priority sample.Priority) {
	s.command(&s.sfxLog, "SetSamplePriority", func() { s.samples.SetPriority(user, priority) },
		slog.Uint64("user", uint64(user)), slog.Int("priority", int(priority)))
}

// SetGameClock gives the System the game's clock, in milliseconds, and a function that says whether that
// clock is simulated, as it is in a replay. While it is, handles and the ends of samples depend only on
// the calls and on that clock, never on the device. In C it is AilSetGameClock.
//
// A nil millis means the time since the System was made, and a nil simulated means that it never is.
// Both are called only from inside a call of the System, with no lock held.
func (s *System) SetGameClock(millis func() uint32, simulated func() bool) {
	s.samples.Clock.Set(millis, simulated)
}

// GameClock returns the time on the clock that [System.SetGameClock] describes.
func (s *System) GameClock() uint32 { return s.samples.Clock.Now().Millis }

// SampleStatus returns a snapshot of the samples. Taking one changes nothing that is heard.
func (s *System) SampleStatus() sample.Status {
	return s.samples.Status(s.samples.Clock.NowIfReplaying())
}
