package ail

import (
	"cmp"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/goail/goail/ail/sample"
)

// PlaySample implements [sample.Interface].
func (s *System) PlaySample(data []byte, user uint32, pitchbend, repeat, volume, pan int) (sample.Handle, error) {
	return s.PlaySampleParts([][]byte{data}, user, pitchbend, repeat, volume, pan)
}

// PlaySampleParts is PlaySample for several sound files, which play in turn as one sample with no
// hole between them. The game stores long lines of dialogue in such parts. All the parts must have the same
// rate and number of channels. The engine has no such call.
func (s *System) PlaySampleParts(parts [][]byte, user uint32, pitchbend, repeat, volume, pan int) (sample.Handle, error) {
	return s.Play(sample.Request{Parts: parts, User: user, Pitchbend: pitchbend, Repeat: repeat, Volume: volume, Pan: pan})
}

// Play is [System.PlaySampleParts] with its arguments in a struct, which can also name a replacement for the sound.
// With none, it plays the one that a sound pack has, if any does.
func (s *System) Play(request sample.Request) (sample.Handle, error) {
	size := 0
	for _, part := range request.Parts {
		size += len(part)
	}
	// The spare capacity is for the results that the log line gets below.
	args := append(make([]slog.Attr, 0, 9), slog.Int("size", size), slog.Uint64("user", uint64(request.User)),
		slog.Int("pitchbend", request.Pitchbend), slog.Int("repeat", request.Repeat), slog.Int("volume", request.Volume), slog.Int("pan", request.Pan))

	playing, err := s.playSample(&request, args[1:])
	if len(request.Replacement) > 0 {
		args = append(args, slog.String("replacement", request.Replacement[0].Origin))
	}
	switch {
	case errors.Is(err, sample.ErrNoVoice) || errors.Is(err, ErrNoDriver):
		// These are ordinary in a busy scene and in a headless run, so they are not faults.
		s.sfxLog.command("PlaySample REJECTED", append(args, slog.Any("error", err))...)
		return sample.NoHandle, err
	case err != nil:
		s.sfxLog.fault("PlaySample REJECTED", err, args...)
		return sample.NoHandle, err
	case playing.Stole != 0:
		s.sfxLog.command("PlaySample STEAL", append(args, slog.Any("handle", playing.Handle), slog.Any("from", playing.Stole))...)
	default:
		waiting := playing.Handle.Slot() == sample.WaitingSlot
		s.sfxLog.command("PlaySample ALLOC", append(args, slog.Any("handle", playing.Handle), slog.Bool("waiting", waiting))...)
	}
	return playing.Handle, nil
}

// playSample starts a sample, and records that with the arguments args.
func (s *System) playSample(request *sample.Request, args []slog.Attr) (playing sample.Playing, err error) {
	if !s.driverOpen.Load() {
		for _, file := range request.Replacement {
			file.Close()
		}
		return playing, ErrNoDriver
	}
	if user := request.User; request.Report == nil {
		request.Report = func(err error) { s.sfxLog.fault("PlaySample", err, slog.Uint64("user", uint64(user))) }
	}
	start, err := s.loadSample(request)
	if err != nil {
		return playing, err
	}
	recording := s.recorder.Load()
	stored := []slog.Attr{recording.StoreSample(request.Parts), recording.StoreReplacement(request.Replacement)}
	closedErr := s.startSound(func() {
		playing, err = start()
		if recording != nil {
			results := []slog.Attr{slog.Uint64("clock", uint64(playing.Started)), slog.Any("handle", playing.Handle)}
			recording.Call("PlaySample", slices.Concat(stored, args, results)...)
		}
	})
	return playing, cmp.Or(closedErr, err)
}

// ChangePitchbendSample implements [sample.Interface].
func (s *System) ChangePitchbendSample(handle sample.Handle, pitchbend int) {
	s.command(&s.sfxLog, "ChangePitchbendSample", func() { s.samples.ChangePitchbendSample(handle, pitchbend) },
		slog.Any("sample", handle), slog.Int("pitchbend", pitchbend))
}

// ChangeVolumePanSample implements [sample.Interface].
func (s *System) ChangeVolumePanSample(handle sample.Handle, volume, pan int) {
	s.command(&s.sfxLog, "ChangeVolumePanSample", func() { s.samples.ChangeVolumePanSample(handle, volume, pan) },
		slog.Any("sample", handle), slog.Int("volume", volume), slog.Int("pan", pan))
}

// StopOneSample implements [sample.Interface].
func (s *System) StopOneSample(handle sample.Handle) {
	s.command(&s.sfxLog, "StopOneSample", func() { s.samples.StopOneSample(handle) }, slog.Any("sample", handle))
}

// StopSamples implements [sample.Interface].
func (s *System) StopSamples() { s.command(&s.sfxLog, "StopSamples", s.samples.StopSamples) }

// PauseSamples implements [sample.Interface].
func (s *System) PauseSamples() { s.command(&s.sfxLog, "PauseSamples", s.samples.PauseSamples) }

// PauseSamplesAfter is [sample.Player.PauseSamplesAfter]. The engine has no such call.
func (s *System) PauseSamplesAfter(delay int) {
	s.command(&s.sfxLog, "PauseSamplesAfter", func() { s.samples.PauseSamplesAfter(delay) }, slog.Int("delay", delay))
}

// ResumeSamples implements [sample.Interface].
func (s *System) ResumeSamples() { s.command(&s.sfxLog, "ResumeSamples", s.samples.ResumeSamples) }

// GetSamplesPausedCount implements [sample.Interface].
func (s *System) GetSamplesPausedCount() int { return s.samples.GetSamplesPausedCount() }

// IsSamplePlaying implements [sample.Interface].
func (s *System) IsSamplePlaying(handle sample.Handle) bool { return s.SampleStartTime(handle) != 0 }

// SampleStartTime implements [sample.Interface].
func (s *System) SampleStartTime(handle sample.Handle) (started uint32) {
	if !s.feeder.Offline() {
		return s.samples.SampleStartTime(handle) // A game may spin on this, so on a device it never takes the rendering lock.
	}
	// In a replay the question can end a sample, and an offline recording must have that at the exact frame.
	s.betweenChunks(func() { started = s.samples.SampleStartTime(handle) })
	return started
}

// SetMasterVolumeSample implements [sample.Interface].
func (s *System) SetMasterVolumeSample(volume int) {
	s.command(&s.sfxLog, "SetMasterVolumeSample", func() { s.samples.SetMasterVolumeSample(volume) }, slog.Int("volume", volume))
}

// InverseStereoSample implements [sample.Interface].
func (s *System) InverseStereoSample(inverse bool) {
	s.command(&s.sfxLog, "InverseStereoSample", func() { s.samples.InverseStereoSample(inverse) }, slog.Bool("inverse", inverse))
}

// FadeOutSamples implements [sample.Interface].
func (s *System) FadeOutSamples(delay int) (left int) {
	return s.pollFade("FadeOutSamples", true, delay)
}

// FadeInSamples implements [sample.Interface].
func (s *System) FadeInSamples(delay int) (gone int) {
	return s.pollFade("FadeInSamples", false, max(delay, 0))
}

// pollFade does the work of FadeOutSamples and FadeInSamples.
func (s *System) pollFade(name string, out bool, delay int) int {
	var poll sample.FadePoll
	s.betweenChunks(func() {
		poll = s.samples.PollFade(out, delay)
		s.recordPoll(name, delay, poll)
	})
	if poll.Started {
		s.sfxLog.command(name, slog.Int("delay", delay))
	}
	// The engine polls in a tight loop. Sleeping until the answer can have changed leaves the processor to the
	// audio thread, and lets the loop end under testing/synctest, whose clock moves only while all goroutines wait.
	const tightLoop = 20 // A game that polls once a frame does not get the same answer this often.
	if s.fadeAnswer.Swap(int64(poll.Answer)) != int64(poll.Answer) {
		s.fadeRepeats.Store(0)
	} else if poll.Running && !s.feeder.Offline() && s.fadeRepeats.Add(1) >= tightLoop {
		time.Sleep(time.Millisecond)
	}
	return poll.Answer
}

// SetSamplePriority is [sample.Player.SetPriority]. In C it is AilSetSamplePriority.
func (s *System) SetSamplePriority(user uint32, priority sample.Priority) {
	s.command(&s.sfxLog, "SetSamplePriority", func() { s.samples.SetPriority(user, priority) },
		slog.Uint64("user", uint64(user)), slog.Int("priority", int(priority)))
}

// SetGameClock is [sample.Player.SetGameClock]. In C it is AilSetGameClock.
// The two functions must be quick, and must not give the System a command.
func (s *System) SetGameClock(millis func() uint32, simulated func() bool) {
	s.samples.SetGameClock(millis, simulated)
}

// GameClock returns the time on that clock.
func (s *System) GameClock() uint32 { return s.samples.GameClock() }

// SampleStatus is [sample.Player.Status].
func (s *System) SampleStatus() sample.Status { return s.samples.Status() }
