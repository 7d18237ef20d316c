package ail

import (
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/goail/goail/ail/internal/recorder"
	"github.com/goail/goail/ail/internal/sampleplayer"
	"github.com/goail/goail/mixer"
)

func (s *System) newRecorder() *recorder.Recorder {
	resampler := "band-limited"
	if s.config.Resampler == mixer.Linear {
		resampler = "linear"
	}
	return recorder.New(recorder.Config{
		Folder: s.config.Record, MaxSize: recorder.MaxSize, Offline: s.core.Offline, Resampler: resampler,
		About: fmt.Sprintf("Recorded at %s by goail %s for %s/%s, on the backend %q.",
			time.Now().Format(time.RFC3339), Version(), runtime.GOOS, runtime.GOARCH, s.backendName()),
		Frame: s.core.Mixer.Rendered, Running: s.core.DriverOpen.Load,
		Started: func(path string) { s.sfxLog.write(slog.LevelInfo, "recording", []slog.Attr{slog.String("path", path)}) },
		Ended:   func(err error) { s.sfxLog.fault("the recording has ended", err) },
	})
}

// betweenChunks calls do, which carries out a command and records it. While recording, it holds the rendering
// lock for that long, so that the command is recorded at the very frame where it took effect. The audio thread
// may be waiting, so do must be quick, and must not read a file or call the host.
func (s *System) betweenChunks(do func()) {
	if s.recorder == nil {
		do()
		return
	}
	defer s.recorder.Flush()
	s.rendering.Lock()
	defer s.rendering.Unlock()
	do()
}

// recordClock records a reading of the game clock that has changed which samples are playing.
func (s *System) recordClock(now sampleplayer.Time) {
	s.recorder.Call("SetGameClock", slog.Uint64("clock", uint64(now.Millis)), slog.Bool("simulated", now.Replaying))
}

// recordPoll records a poll of a fade that had an effect. On a device, the poll that finds the fade over
// is recorded as enough polls to finish it offline, where each counts as 1 ms.
func (s *System) recordPoll(name string, delay int, fade sampleplayer.Progress) {
	times := 1
	if !s.core.Offline && !fade.Started {
		times = fade.Length + 1
	}
	s.recorder.Poll(times, name, slog.Int("delay", delay))
}
