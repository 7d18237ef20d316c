// Package audiotest tests a game's audio with go test, with no sound card and no sleeping.
//
//	snd := audiotest.New(t)
//	snd.PlaySample(audiotest.Tone(440, time.Second), 42, sample.PitchbendNormal, 1, 127, 0)
//	snd.Advance(100 * time.Millisecond).WantPitch(440).WantPan(0)
//
// [System.Run] drives a game's frame loop. When a test fails, what it rendered is saved as a WAV file,
// and the test's log says where.
package audiotest

import (
	"math"
	"os"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// keptSamples is how much of the output, a minute of stereo, is kept to be saved on a failure.
const keptSamples = 60 * 2 * ail.SampleRate

// TB is the part of [testing.TB] that this package uses. Property testing libraries offer the same methods.
type TB interface {
	Helper()
	Cleanup(func())
	Failed() bool
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
}

// A System is an offline [ail.System] that belongs to one test. Give the embedded System to the code under test.
// Its time passes only in Advance, AdvanceFrames and Run, which must be called from one goroutine at a time.
type System struct {
	*ail.System
	// FrameTime is the length of one of the game's frames in Run. It starts as a sixtieth of a second.
	FrameTime time.Duration

	t       TB
	frames  int64     // The number of frames rendered so far.
	owed    float64   // The fraction of a frame that Advance has rounded away.
	history []float32 // The latest output.
}

// New returns a System with the default settings. It logs to the test's log, and is closed when the test ends.
func New(t TB) *System { return NewWithConfig(t, ail.Config{}) }

// NewWithConfig is [New] with settings, such as the files to find music in.
func NewWithConfig(t TB, config ail.Config) *System {
	if config.Logger == nil {
		config.Logger = ail.NewLineLogger(func(line string) { t.Logf("%s", line) })
	}
	s := &System{System: ail.OpenOffline(config), FrameTime: time.Second / 60, t: t}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Errorf("closing the sound system: %v", err)
		}
		if t.Failed() && len(s.history) > 0 {
			s.saveHistory()
		}
	})
	return s
}

// Advance lets this much time pass, and returns the sound of it. Many short steps add up to the same as one long one.
func (s *System) Advance(d time.Duration) Sound {
	exact := max(d.Seconds(), 0)*ail.SampleRate + s.owed
	frames := math.Round(exact)
	s.owed = exact - frames
	return s.AdvanceFrames(int(frames))
}

// AdvanceFrames is [System.Advance] by a number of frames.
func (s *System) AdvanceFrames(frames int) Sound {
	sound := Sound{Stereo: make([]float32, 2*max(frames, 0)), t: s.t, start: mixer.Duration(s.frames, ail.SampleRate)}
	s.Render(sound.Stereo)
	s.frames += int64(len(sound.Stereo) / 2)
	s.history = append(s.history, sound.Stereo...)
	s.history = s.history[max(len(s.history)-keptSamples, 0):]
	return sound
}

// Run plays the game for this long, and returns the sound of all of it. It calls frame and then lets
// FrameTime pass, over and over; the steps are evened out to add up to d. An error from frame fails the test and ends the run.
func (s *System) Run(d time.Duration, frame func() error) Sound {
	s.t.Helper()
	steps := max((d+s.FrameTime/2)/s.FrameTime, 1)
	sounds := []Sound{s.Advance(0)}
	for step := range steps {
		if err := frame(); err != nil {
			s.t.Errorf("frame %d of the run: %v", int64(step), err)
			break
		}
		sounds = append(sounds, s.Advance((d+step)/steps))
	}
	return Join(sounds...)
}

// saveHistory does not use the test's temporary folder, because that is deleted before anyone could listen.
func (s *System) saveHistory() {
	file, err := os.CreateTemp("", "audiotest-*.wav")
	if err := (Sound{Stereo: s.history}).writeWAV(file, err); err != nil {
		s.t.Logf("could not save what was heard: %v", err)
		return
	}
	from := mixer.Duration(s.frames-int64(len(s.history)/2), ail.SampleRate)
	s.t.Logf("listen to what was heard from %v on: %s", from, file.Name())
}

// ToneLevel is the [Sound.Level] of a [Tone] at full volume: half of full scale.
const ToneLevel = -6.02

// Tone returns a WAV file of a mono sine wave at [ToneLevel], for PlaySample or as a music file.
// It loops without a seam if its length holds a whole number of cycles, as a second does.
func Tone(hertz float64, length time.Duration) []byte {
	return signal.WAV(ail.SampleRate, 1, sine(hertz, length))
}

// PCM returns the samples of a [Tone] with no header, for PushVideoAudio after StartVideoAudio(ail.SampleRate, 1, true).
func PCM(hertz float64, length time.Duration) []byte { return signal.Bytes(sine(hertz, length)) }

func sine(hertz float64, length time.Duration) []int16 {
	return signal.Sine(hertz/ail.SampleRate, 0.5, max(int(math.Round(length.Seconds()*ail.SampleRate)), 0))
}
