package main

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// awkwardName would end a word, start a comment and add a command, if a recording did not keep it as text.
const awkwardName = "it's \"odd\" #1 100%\r\nquit\né.wav"

// A game is a host that records. Its music is on a rip of the US disc, which exists only in its memory.
type game struct {
	*ail.System
	clock     uint32
	simulated bool
	handles   []sample.Handle
	heard     []float32
}

func newGame(open func(ail.Config) *ail.System, config ail.Config) *game {
	files := fstest.MapFS{"theme.ogg": {Data: builtin.Sounds.Read("menu")}, awkwardName: {Data: builtin.Sounds.Read("wind")}}
	for name, data := range disctest.US.Rip() {
		files[name] = &fstest.MapFile{Data: data}
	}
	config.FS, config.Logger = files, slog.New(slog.DiscardHandler)
	g := &game{System: open(config), handles: []sample.Handle{0x01000D00, 4, 13, 300}}
	g.SetGameClock(func() uint32 { return g.clock }, func() bool { return g.simulated })
	return g
}

func (g *game) render(frames int) {
	stereo := make([]float32, 2*frames)
	g.Render(stereo)
	g.heard = append(g.heard, stereo...)
}

var gameSounds = [][]byte{
	builtin.Sounds.Read("drum"), builtin.Sounds.Read("rain"), builtin.Sounds.Read("hum"),
	signal.WAV(48000, 2, signal.Noise(1, 900)), signal.WAV(ail.SampleRate, 1, []int16{9000}), []byte("no sound"),
}

// calls returns everything that a game can do. Each takes its arguments from number, which gives one from low to high.
func (g *game) calls(number func(low, high int) int) []func() {
	coin := func() bool { return number(0, 1) == 1 }
	volume := func() int { return number(-5, 135) }
	handle := func() sample.Handle { return g.handles[number(0, len(g.handles)-1)] }
	user := func() uint32 { return []uint32{0, 4, 13, 300, sample.Dialogue, 0x7000D}[number(0, 5)] }
	play := func(parts ...[]byte) {
		h, _ := g.PlaySampleParts(parts, user(), number(-1, 9000), number(-1, 2), volume()/2, volume())
		g.handles = append(g.handles, h)
	}
	playSome := func() {
		for range number(1, 9) {
			play(gameSounds[number(0, len(gameSounds)-1)])
		}
	}
	poll := func(fade func(int) int) func() {
		return func() {
			delay := number(-1, 60)
			for range number(1, 40) {
				fade(delay)
			}
		}
	}
	return []func(){
		playSome, playSome, playSome, func() { play(gameSounds[3], gameSounds[3]) },
		func() { g.ChangePitchbendSample(handle(), number(-1, 40000)) },
		func() { g.ChangeVolumePanSample(handle(), volume(), volume()) },
		func() { g.StopOneSample(handle()) }, func() { g.IsSamplePlaying(handle()) },
		g.StopSamples, g.PauseSamples, g.ResumeSamples, g.ResumeSamples,
		func() { g.SetMasterVolumeSample(volume()) }, func() { g.InverseStereoSample(coin()) },
		poll(g.FadeOutSamples), poll(g.FadeInSamples), poll(g.FadeInSamples),
		func() { g.SetSamplePriority(user(), sample.Priority(number(-1, 4))) },
		func() { g.clock += uint32(number(-1, 900)) }, func() { g.clock += 30 }, func() { g.simulated = coin() },
		func() {
			_ = g.PlayStream([]string{"theme.ogg", awkwardName, "music/TADPCM2.WAV", "music/JADPCM05.WAV", "missing.wav", ""}[number(0, 5)])
		},
		func() { _ = g.PlayCD(number(1, 4)) },
		func() { g.ChangeVolumeStream(volume()) }, func() { g.ChangeVolumeCD(volume()) },
		g.PauseStream, g.PauseCD, g.StopStream, g.StopCD, g.ResumeStream, g.ResumeCD,
		g.SuspendStreamOutput, g.ResumeStreamOutput, g.OpenStream,
		func() { g.OpenCD(awkwardName) }, func() { g.SetDiscImage([]string{"", awkwardName}[number(0, 1)]) },
		func() { _ = g.StartVideoAudio([]int{999, 22050, ail.SampleRate}[number(0, 2)], number(1, 2), coin()) },
		func() { _ = g.PushVideoAudio(signal.Bytes(signal.Noise(2, 3000))[:number(0, 6000)]) },
		g.ResumeVideoAudio, g.PauseVideoAudio, g.StopVideoAudio, func() { g.ChangeVolumeVideoAudio(volume()) },
		func() { g.SetFocus(number(0, 3) > 0) },
		func() { _ = g.Close() }, func() { _ = g.InitSampleDriver() }, func() { _ = g.InitSampleDriver() },
	}
}

// as16Bit rounds a mix as a WAV file holds it.
func as16Bit(mix []float32) []int16 {
	samples := make([]int16, len(mix))
	for i, v := range mix {
		samples[i] = int16(min(math.Round(float64(v)*32768), math.MaxInt16))
	}
	return samples
}

// replayed renders the recording in a folder, and returns the mix.
func replayed(t *testing.T, folder string, flags ...string) []int16 {
	t.Helper()
	mix := filepath.Join(t.TempDir(), "mix.wav")
	ailtest(t, append([]string{"render", folder, "--out", mix}, flags...)...).gives(0)
	return samples(t, mix)
}

// firstDifference returns the first frame at which two mixes differ, or -1.
func firstDifference(a, b []int16) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || a[i] != b[i] {
			return i / 2
		}
	}
	return -1
}

func TestRandomCallsRenderAgainToTheLastBit(test *testing.T) {
	rapid.Check(test, func(t *rapid.T) {
		number := func(low, high int) int {
			return low + int(rapid.Uint64().Draw(t, "n")*0x9E3779B97F4A7C15>>33)%(high-low+1)
		}
		folder := test.TempDir()
		open := []func(ail.Config) *ail.System{ail.OpenOffline, ail.OpenOffline, ail.NewOffline}[number(0, 2)]
		g := newGame(open, ail.Config{Record: folder, Resampler: mixer.Resampler(number(0, 1))})
		g.OpenCD("")
		calls := g.calls(number)
		for range 120 {
			calls[number(0, len(calls)-1)]()
			if number(0, 2) == 0 {
				g.render(number(1, 900))
			}
		}
		g.render(300)
		if err := g.Close(); err != nil {
			t.Fatal(err)
		}
		if frame := firstDifference(replayed(test, folder), as16Bit(g.heard)); frame >= 0 {
			t.Fatalf("the mixes differ from %v on. The recording:\n%s", mixer.Duration(int64(frame), ail.SampleRate), content(test, folder+"/calls.ail"))
		}
	})
}

// A tappedDriver is the null driver, and keeps what it plays.
type tappedDriver struct {
	null.Driver
	heard chan []float32
}

func (d tappedDriver) Open(latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	return d.Driver.Open(latency, func(stereo []float32) {
		pull(stereo)
		d.heard <- slices.Clone(stereo)
	})
}

func TestALiveGameIsRecordedAtTheSameFramesEvenIfItCrashes(t *testing.T) {
	folder, crashed, device := t.TempDir(), t.TempDir(), tappedDriver{heard: make(chan []float32, 9999)}
	synctest.Test(t, func(t *testing.T) {
		g := newGame(ail.New, ail.Config{Record: folder, Backend: device})
		defer g.Close()
		spin := func(fade func() bool) {
			for fade() {
				continue
			}
		}
		for _, call := range []func(){
			func() { _ = g.InitSampleDriver() },
			func() { time.Sleep(3 * time.Second) },
			func() { _ = g.PlayStream("theme.ogg") },
			func() { _, _ = g.PlaySample(gameSounds[1], 13, 4000, sample.Forever, 80, 20) },
			func() { spin(func() bool { return g.FadeOutSamples(190) > 0 }); g.PauseSamples() },
			g.PauseStream,
			func() { _ = g.PlayCD(3) },
			func() { g.ResumeSamples(); spin(func() bool { return g.FadeInSamples(190) != 190 }) },
			g.ResumeStream,
			func() { time.Sleep(2 * time.Second) },
		} {
			call()
			time.Sleep(33 * time.Millisecond)
		}
		if err := os.CopyFS(crashed, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	})
	close(device.heard)
	var mix []float32
	for block := range device.heard {
		mix = append(mix, block...)
	}
	heard := as16Bit(mix)
	if frame := firstDifference(replayed(t, folder), heard); frame >= 0 || signal.Peak(mix) < 0.1 {
		t.Errorf("the mixes differ from frame %d on. The recording:\n%s", frame, content(t, folder+"/calls.ail"))
	}
	if frame := firstDifference(replayed(t, crashed), heard); frame >= 0 && frame < len(heard)/2-ail.SampleRate {
		t.Errorf("after a crash only %d of %d frames are left", frame, len(heard)/2)
	}
}

// recordTones records a second in which two tones start, and the second is then turned down by its handle.
func recordTones(t *testing.T) (folder string, heard []int16) {
	folder = t.TempDir()
	g := newGame(ail.OpenOffline, ail.Config{Record: folder})
	_, _ = g.PlaySample(audiotest.Tone(440, time.Second), 1, 0, sample.Forever, 60, 0)
	g.render(ail.SampleRate / 4)
	handle, _ := g.PlaySample(audiotest.Tone(880, time.Second), 2, 0, sample.Forever, 127, 127)
	g.render(ail.SampleRate / 4)
	g.ChangeVolumePanSample(handle, 10, 127)
	g.render(ail.SampleRate / 2)
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}
	return folder, as16Bit(g.heard)
}

func TestFromAndToPickAPart(t *testing.T) {
	folder, heard := recordTones(t)
	if frame := firstDifference(replayed(t, folder, "--from", "300ms", "--to", "0.8s"), heard[2*13230:2*35280]); frame >= 0 {
		t.Errorf("the part differs from frame %d on", frame)
	}
	t.Chdir(folder)
	ailtest(t, "render", "calls.ail", "--from", "500ms", "--plot", "part.png").gives(0, "wrote part.png")
	ailtest(t, "render", "calls.ail", "--from", "2s", "--out", "x.wav").gives(1, "before --from")
	ailtest(t, "render", "calls.ail", "--from", "2s", "--to", "1s").gives(2, "--to must be the later")
	ailtest(t, "render", "calls.ail", "--out", "sounds/0001.wav", "--force").gives(1)
}

func TestARecordingCanBeCutDownByHand(t *testing.T) {
	folder, _ := recordTones(t)
	t.Chdir(folder)
	lines := strings.Split(string(content(t, "calls.ail")), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "user=1 ") || line == "call Close" })
	writeFile(t, "calls.ail", []byte(strings.Join(lines, "\r\n")+"expect voices 1\r\nexpect volume 2 10\r\nexpect sample 0x02000201 playing"))
	ailtest(t, "render", "calls.ail").gives(0, "3 expectations held")
}

// Without the first play, the second gets the handle that the first had in the game.
func TestTheHandleOfAPlayThatWasCutOutMeansNoSample(t *testing.T) {
	enter(t, disctest.Files{"rain.wav": builtin.Sounds.Read("rain"), "calls.ail": []byte(`recording version=1
		# call PlaySample sound=rain.wav user=13 pitchbend=4096 repeat=0 volume=80 pan=0 handle=0x01000D00
		call PlaySample sound=rain.wav user=13 pitchbend=4096 repeat=0 volume=80 pan=127 handle=0x02000D01
		call StopOneSample sample=0x01000D00
		expect voices 1
		call StopOneSample sample=0x02000D01
		expect voices 0`)})
	ailtest(t, "render", "calls.ail").gives(0, "2 expectations held")
}

func TestARecordingThatIsCutOffAnywhereStillRenders(t *testing.T) {
	folder, _ := recordTones(t)
	t.Chdir(folder)
	script := string(content(t, "calls.ail"))
	for end := strings.Index(script, "\n") + 1; end < len(script); end += 3 {
		// After a power cut, some file systems give zeros for the end of a file.
		for _, tail := range []string{"", "\x00\x00\x00"} {
			writeFile(t, "cut.ail", []byte(script[:end]+tail))
			ailtest(t, "render", "cut.ail").gives(0)
		}
	}
	writeFile(t, "cut.ail", []byte(script+"expect voicse 0"))
	ailtest(t, "render", "cut.ail").gives(1, "voicse")
}

func TestALaterVersionIsRefusedByName(t *testing.T) {
	enter(t, disctest.Files{"calls.ail": []byte("recording version=2 colour=blue\nsomething new\n")})
	r := ailtest(t, "render", "calls.ail").gives(1, "calls.ail:1: ", "a later goail made this recording, in version 2")
	if strings.Contains(r.err.String(), "something") {
		t.Errorf("it also complains of the lines after the version:\n%s", &r.err)
	}
}

func TestADroppedPushIsDroppedAgain(t *testing.T) {
	folder := t.TempDir()
	g := newGame(ail.OpenOffline, ail.Config{Record: folder})
	_ = g.StartVideoAudio(ail.SampleRate, 2, true)
	g.ResumeVideoAudio()
	_ = g.PushVideoAudio(make([]byte, videoaudio.MaxQueued+1001))
	_ = g.PushVideoAudio(signal.Bytes(signal.Noise(1, 999)))
	g.render(999)
	_ = g.Close()
	if frame := firstDifference(replayed(t, folder), as16Bit(g.heard)); frame >= 0 {
		t.Errorf("the mixes differ from frame %d on", frame)
	}
}

// Users keep recordings, so every later release must render these. The first has every call of version 1, and the second
// was made by the first release. Never record them again. The mixes are compared loosely, because a later resampler
// may differ slightly in level.
func TestRecordingsOfVersion1StillRender(t *testing.T) {
	for _, folder := range []string{"../../testdata/recording-1", "../../testdata/recording-1-released"} {
		got, want := signal.Floats(replayed(t, folder)), signal.Floats(samples(t, folder+"/heard.wav"))
		if len(got) != len(want) || signal.Peak(want) < 0.1 {
			t.Fatalf("%s has %d samples, want %d", folder, len(got), len(want))
		}
		for i := range got {
			if math.Abs(float64(got[i]-want[i])) > 0.01 {
				t.Fatalf("%s: frame %d is %v, want %v", folder, i/2, got[i], want[i])
			}
		}
	}
}

// loseTheRain stands in for the game in docs/recording.md. After the menu it resumes its samples but does not fade them in.
func loseTheRain(t *testing.T, words []string) string {
	var log strings.Builder
	logger := ail.NewLineLogger(func(line string) { fmt.Fprintln(&log, line) })
	snd := audiotest.NewWithConfig(t, ail.Config{Record: strings.TrimPrefix(words[0], "AIL_RECORD="), Logger: logger})
	snd.Advance(time.Second)
	_, _ = snd.PlaySample(builtin.Sounds.Read("rain"), 13, sample.PitchbendNormal, sample.Forever, 80, sample.PanCentre)
	snd.Advance(3 * time.Second)
	snd.FadeOutSamples(200)
	snd.Advance(200 * time.Millisecond)
	snd.PauseSamples()
	snd.Advance(1800 * time.Millisecond)
	snd.ResumeSamples()
	snd.Advance(2 * time.Second)
	if err := snd.Close(); err != nil {
		t.Fatal(err)
	}
	return log.String()
}
