package ail

import (
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/goail/goail/ail/internal/recorder"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/mixer"
)

func (s *System) newRecorder(folder string) *recorder.Recorder {
	return recorder.New(recorder.Config{
		Folder: folder, MaxSize: recorder.MaxSize, Offline: s.feeder.Offline(), Header: s.recordingHeader,
		Frame: s.mixer.Rendered, Running: s.driverOpen.Load,
		Started: func(path string) { s.sfxLog.write(slog.LevelInfo, "recording", []slog.Attr{slog.String("path", path)}) },
		Ended:   func(err error) { s.sfxLog.fault("the recording has ended", err) },
	})
}

// recordingHeader returns the settings that a recording needs to give the same mix, and a comment for its reader.
func (s *System) recordingHeader() (settings, about string) {
	config := s.config.Load()
	settings = "resampler=band-limited"
	if config.Resampler == mixer.Linear {
		settings = "resampler=linear"
	}
	if config.Mono {
		settings += " mono=1"
	}
	return settings, fmt.Sprintf("Recorded at %s by goail %s for %s/%s, on the backend %q.",
		time.Now().Format(time.RFC3339), Version(), runtime.GOOS, runtime.GOARCH, s.backendName())
}

// betweenChunks calls do, which carries out a command and records it. While recording, it holds the rendering
// lock for that long, so that the command is recorded at the very frame where it took effect. The audio thread
// may be waiting, so do must be quick, and must not read a file.
func (s *System) betweenChunks(do func()) {
	recording := s.recorder.Load()
	if recording == nil {
		do()
		return
	}
	defer recording.Flush()
	s.rendering.Lock()
	defer s.rendering.Unlock()
	do()
}

// recordClock records a reading of the game clock that has changed which samples are playing.
func (s *System) recordClock(millis uint32, simulated bool) {
	s.recorder.Load().Call("SetGameClock", slog.Uint64("clock", uint64(millis)), slog.Bool("simulated", simulated))
}

// recordPoll records a poll of a fade, if it had an effect. Offline each poll of a running fade has one. On a device only
// the first has, and the one that finds the fade over, which is recorded as enough polls to finish the fade offline.
func (s *System) recordPoll(name string, delay int, poll sample.FadePoll) {
	switch offline := s.feeder.Offline(); {
	case poll.Started || offline && (poll.Running || poll.Ended):
		s.recorder.Load().Poll(1, name, slog.Int("delay", delay))
	case poll.Ended:
		s.recorder.Load().Poll(poll.Length+1, name, slog.Int("delay", delay))
	}
}
