package audiotest

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	_ "github.com/goail/goail/internal/seeded"
)

// A fakeTest collects what a test would have printed.
type fakeTest struct {
	errors, logs []string
	cleanup      func()
}

func (f *fakeTest) Helper()                {}
func (f *fakeTest) Cleanup(cleanup func()) { f.cleanup = cleanup }
func (f *fakeTest) Failed() bool           { return len(f.errors) > 0 }
func (f *fakeTest) Logf(format string, args ...any) {
	f.logs = append(f.logs, fmt.Sprintf(format, args...))
}
func (f *fakeTest) Errorf(format string, args ...any) {
	f.errors = append(f.errors, fmt.Sprintf(format, args...))
}

// playTone returns a System that has started a second of 440 Hz at this pan.
func playTone(t TB, pan int) *System {
	snd := New(t)
	if _, err := snd.PlaySample(Tone(440, time.Second), 1, 0, 1, sample.MaxVolume, pan); err != nil {
		t.Errorf("%v", err)
	}
	return snd
}

func TestMeasurementsAgreeWithTheCalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hertz, pitchbend := rapid.IntRange(120, 4000).Draw(t, "hertz"), rapid.IntRange(2048, 12000).Draw(t, "pitchbend")
		volume, pan := rapid.IntRange(1, 127).Draw(t, "volume"), rapid.IntRange(0, 127).Draw(t, "pan")
		snd := New(t)
		if _, err := snd.PlaySample(Tone(float64(hertz), 400*time.Millisecond), 1, pitchbend, 1, volume, pan); err != nil {
			t.Fatal(err)
		}
		heard := snd.Advance(100 * time.Millisecond)
		heard.WantSound().WantPitch(float64(hertz*pitchbend) / 4096).WantLevel(ToneLevel + 20*math.Log10(float64(volume)/127))
		if heard.Pan() != pan {
			t.Errorf("the pan is %d", heard.Pan())
		}
		snd.StopSamples()
		snd.Advance(10 * time.Millisecond).WantSilence()
	})
}

func TestShortStepsDoNotDrift(t *testing.T) {
	snd := New(t)
	for range 1000 {
		snd.Advance(time.Millisecond)
	}
	if rendered := snd.Status().Rendered; rendered != time.Second {
		t.Errorf("a thousand steps of 1 ms rendered %v", rendered)
	}
	if empty := snd.Advance(-time.Second); !empty.Silent() || empty.Pitch() != 0 || empty.Pan() != 64 || !math.IsInf(empty.Level(), -1) {
		t.Errorf("no time at all measures as %v dB, pan %d, %v Hz", empty.Level(), empty.Pan(), empty.Pitch())
	}
}

func TestRunHearsEveryFrame(t *testing.T) {
	snd, frames := New(t), 0
	heard := snd.Run(time.Second, func() error {
		frames++
		if frames == 31 {
			_, err := snd.PlaySample(Tone(440, time.Second/4), 1, 0, 1, sample.MaxVolume, 0)
			return err
		}
		return nil
	})
	heard.WantPitch(440).WantPan(0).WantLevel(ToneLevel - 6)
	if frames != 60 || len(heard.Stereo) != 2*ail.SampleRate {
		t.Errorf("a second has %d calls and %d samples", frames, len(heard.Stereo))
	}

	frames, snd.FrameTime = 0, 30*time.Millisecond
	heard = snd.Run(100*time.Millisecond, func() error { frames++; return nil })
	if frames != 3 || len(heard.Stereo) != 2*ail.SampleRate/10 {
		t.Errorf("100 ms in frames of 30 ms has %d calls and %d samples", frames, len(heard.Stereo))
	}
}

func TestAnErrorEndsARun(t *testing.T) {
	fake := new(fakeTest)
	New(fake).Run(time.Second, func() error { return io.EOF }).WantSound()
	if got := strings.Join(fake.errors, "\n"); got != "frame 0 of the run: EOF\nfrom 0s to 0s heard silence; wanted some sound" {
		t.Errorf("the failures are:\n%s", got)
	}
}

func TestJoinedSounds(t *testing.T) {
	fake := new(fakeTest)
	snd := playTone(fake, 64)
	snd.Advance(100 * time.Millisecond)
	var all Sound
	for range 10 {
		all = Join(all, snd.Advance(20*time.Millisecond))
	}
	all.WantPitch(440).WantSilence()
	if len(fake.errors) != 1 || !strings.HasPrefix(fake.errors[0], "from 100ms to 300ms heard -6.0 dB") {
		t.Errorf("the failures are %q", fake.errors)
	}

	literal := Sound{Stereo: all.Stereo}.WantPitch(440)
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasSuffix(got, "wanted silence") {
			t.Errorf("a literal fails with %q", got)
		}
	}()
	literal.WantSilence()
}

func TestPCMIsASoundtrack(t *testing.T) {
	snd := New(t)
	if err := errors.Join(snd.StartVideoAudio(ail.SampleRate, 1, true), snd.PushVideoAudio(PCM(300, time.Second))); err != nil {
		t.Fatal(err)
	}
	snd.ResumeVideoAudio()
	snd.Advance(time.Second).WantPitch(300).WantLevel(ToneLevel)
	snd.Advance(time.Second).WantSilence()
}

func TestFailuresSayWhatWasHeardAndWhatWasWanted(t *testing.T) {
	fake := new(fakeTest)
	snd := playTone(fake, 32)
	snd.Advance(500*time.Millisecond).WantSilence().WantLevel(-12).WantPan(64).WantPitch(880).WantPeak(0.5, 0.5)
	snd.Advance(500 * time.Millisecond)
	snd.Advance(time.Second).WantSound().WantPan(64)
	const tone = "from 0s to 500ms heard -6.0 dB at pan 32, strongest at 440.0 Hz; wanted "
	wanted := []string{
		tone + "silence", tone + "a level of -12.0 dB", tone + "a pan of 64", tone + "a pitch of 880.0 Hz",
		tone + "peaks of 0.5000 on the left and 0.5000 on the right, not 0.5000 and 0.2500",
		"from 1s to 2s heard silence; wanted some sound", "from 1s to 2s heard silence; wanted a pan of 64",
	}
	if got := strings.Join(fake.errors, "\n"); got != strings.Join(wanted, "\n") {
		t.Errorf("the failures are:\n%s", got)
	}
}

func TestOnlyAFailedTestLeavesAFileToListenTo(t *testing.T) {
	passed, failed := new(fakeTest), new(fakeTest)
	playTone(passed, 64).Advance(time.Second).WantSound()
	heard := playTone(failed, 64).Advance(time.Second).WantSilence()
	passed.cleanup()
	failed.cleanup()
	if len(passed.logs) != 0 || len(failed.logs) != 1 {
		t.Fatalf("the logs are %q and %q", passed.logs, failed.logs)
	}
	path := regexp.MustCompile(`^listen to what was heard from 0s on: (.*)$`).FindStringSubmatch(failed.logs[0])[1]
	defer os.Remove(path)
	heard.t = t
	heard.WantGolden(path)
}

func TestGoldenFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "tone.wav")
	failure := func(pan int, length time.Duration) string {
		fake := new(fakeTest)
		playTone(fake, pan).Advance(length).WantGolden(path)
		return strings.Join(fake.errors, "\n")
	}
	if got := failure(64, time.Second); !strings.Contains(got, "-audiotest.update") {
		t.Errorf("with no file the failure is %q", got)
	}
	*update = true
	written := failure(64, time.Second)
	*update = false
	if got := written + failure(64, time.Second); got != "" {
		t.Errorf("the same sound fails with %q", got)
	}
	if got := failure(60, time.Second); !strings.Contains(got, "heard -6.0 dB at pan 60") || !strings.Contains(got, "at pan 64, strongest at 440.0 Hz), which differs from 1.5ms on") {
		t.Errorf("another pan fails with %q", got)
	}
	if got := failure(64, time.Second/2); !strings.Contains(got, "has 44100 frames and not 22050") {
		t.Errorf("another length fails with %q", got)
	}
}
