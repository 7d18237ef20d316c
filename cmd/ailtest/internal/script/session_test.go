package script

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/disctest"
)

type testSession struct {
	*Session
	printed strings.Builder
}

// newSession returns an offline session in an empty folder, whose game is the US CD with rain as its effect 13.
func newSession(t testing.TB) *testSession {
	dir := t.TempDir()
	var effects bytes.Buffer
	if err := hqr.Write(&effects, hqr.HQR, map[int][][]byte{0: {builtin.Sounds.Read("drum")}, 13: {builtin.Sounds.Read("rain")}}); err != nil {
		t.Fatal(err)
	}
	game := disctest.US.Rip().With(".", disctest.Files{"SAMPLES.HQR": effects.Bytes()})
	library, err := source.NewLibrary(dir, game.Write(t), "")
	if err != nil {
		t.Fatal(err)
	}
	s := new(testSession)
	s.Session = NewSession(library, Options{Print: func(line string) { s.printed.WriteString(line + "\n") }})
	s.OpenOffline(func([]float32) error { return nil })
	t.Cleanup(library.Close)
	t.Cleanup(s.Close)
	return s
}

func (s *testSession) parse(text string) (script []*lang.Step, err error) {
	for step, stepErr := range lang.Read(s.commands, "t", strings.NewReader(text)) {
		err = errors.Join(err, stepErr)
		step.UnendedLine = ""
		script = append(script, step)
	}
	return script, err
}

// do checks and runs a script, in which a semicolon also ends a line.
func (s *testSession) do(t *testing.T, text string) error {
	script, err := s.parse(strings.ReplaceAll(text, ";", "\n"))
	steps := func(yield func(*lang.Step, error) bool) {
		for _, step := range script {
			if !yield(step, nil) {
				return
			}
		}
	}
	if err == nil {
		err = s.Check(t.Context(), steps)
	}
	if err == nil {
		err = s.Run(t.Context(), steps)
	}
	return err
}

// Each of these scripts tests itself.
var selfTests = map[string]string{
	"arguments": `playsample @rain 5000 0 0 80 10 7; expect pitch 7 5000; expect volume last 80; expect pan @rain 10
		expect handle 7 0x01000700; audio sample pan 0x01000700 99; expect volume 7 80; audio sample volume 7 300
		expect volume 7 127; expect pan 7 99; audio sample pitch 7 100; expect pitch 7 100
		audio sample stop 7; expect sample 7 stopped; expect voice 7 none; expect handle 7 0`,
	"every name of a sample means the same sample": `playsample @rain user 0x10007 volume 80 pan 10; expect voice 7 sounding
		audio sample pan 7 99; expect volume 0x10007 80; audio sample volume 7 50; expect pan @rain 99; expect volume last 50
		expect handle 7 0x01000700; expect pitch 7 4096; audio sample pan 8 0; expect pan 7 99`,
	"the engine's playsample": `playsample 13 0x1000 0 0 80 20; expect pitch 13 4096; expect volume 13 80; expect pan 13 20
		wait 5s; expect sample 13 playing; audio sample stop_all; audio sample play 0xD; expect volume 13 127; expect pan 13 64
		wait 2100ms; expect voices 0; playsample 13 3000 300; expect pitch 13 >= 2850; expect pitch 13 < 3150; expect pitch 13 not 3000`,
	"an effect waits 100 ms, and other sounds do not": `playsample 13; wait 99ms; playsample 13; expect plays 1; expect sample last playing
		wait 1ms; playsample 13; expect plays 2; playsample @rain; playsample @rain; playsample 13 user 13; expect plays 5`,
	"the engine's stop_all ends a fade": `playsample 13; audio global pause; audio global stop_all; expect voices 0; expect fade 100
		expect pauses 0; audio sample fadeout 10ms; audio sample stop_all; expect fade 100
		audio sample fadeout 10ms; audio sample stop all; expect fade 100; audio sample fadeout 10ms; call StopSamples; expect fade 0`,
	"both spellings take both names of an argument": `playsample @rain; audio sample pitch last pitch=5000; expect pitch last 5000
		call ChangePitchbendSample last pitchbend=6000; expect pitch last 6000; audio sample priority user=5 class=0
		audio global focus switch=0; expect pauses 1; call SetFocus focused=1; expect pauses 0`,
	"a pause after a delay": `playsample @rain repeat 0; call PauseSamplesAfter delay=200; wait 150ms; expect level not silent
		wait 200ms; expect level silent`,
	"a silent loop": `playsample 13 0 0 0 0; wait 3s; expect sample 13 playing; expect peak silent`,
	"a soft request for a built-in sound that plays": `playmusic @theme 0; playmusic @menu 0; wait 1s; playmusic @theme 0
		expect music position 1s; wait until music stopped; wait 3s; expect music stopped`,
	"the engine's pause": `playmusic @theme; playsample 13 repeat 0; audio global pause; expect clock 200; expect pauses 1; expect fade 0
		expect music playing; audio global resume; expect clock 400; expect pauses 0; expect fade 100; expect sample 13 playing`,
	"the engine's pause with a clock that stands still": `audio clock simulate; playmusic @theme; audio global pause; expect pauses 1
		audio music pause 1; expect music paused; expect music volume 127`,
	"the engine's reset": `playsample 13; playmusic @theme; playmusic @menu 0; playmusic @theme 0; audio global reset; expect voices 0
		expect music stopped; wait 3s; expect music playing`,
	"forced requests": `playmusic 6 1; wait 20ms; audio music play 0x6; expect music position 20ms; playmusic 7 2; expect music name 7
		playmusic 8 0; expect music name 8; playmusic @theme; wait 1s; playmusic @theme; expect music position 0`,
	"a soft request waits": `playmusic 7 0; audio music play 8 0; expect music name 7; wait 1990ms; expect music stopped
		wait 10ms; expect music name 8`,
	"jingles": `playjingle 9; expect music name 7; wait 20ms; playjingle 9; expect music position 20ms; playjingle 26; expect music name LOGADPCM`,
	"sounds get numbers of their own": `playsample @rain; audio sample play @wind; audio sample stop @rain
		expect sample @wind playing; expect sample 2001 playing; audio sample stop all; expect voices 0`,
	"counted pause": `playsample @rain repeat 0; audio sample pause; audio sample pause; audio sample resume fade 1
		expect pauses 1; wait 200ms; expect level silent; audio sample resume; wait 200ms; expect level > -20dB`,
	"a faded pause stays silent": `playsample @rain repeat 0; audio sample pause 1; expect clock 200; expect fade 100
		wait 100ms; expect peak < -40dB; audio sample resume 1; expect fade 100; expect level > -20dB`,
	"fades": `audio sample fadeout 400ms wait 0; wait 100ms; expect fade 75; audio sample fadeout 400ms; expect clock 400
		expect fade 0; audio sample fadein 0; expect fade 100`,
	"master volume": `playsample @rain repeat 0; audio sample inverse 1; audio global reverse_stereo 0x0; audio sample master 0; wait 200ms; expect level silent`,
	"priority": `repeat 12; playsample @rain user 100..111; end; audio sample priority 5 0; playsample @rain user 5
		expect rejections 1; playsample @rain user 6 repeat 0 pan 0; expect steals 1; playsample @rain repeat 0
		expect voice last waiting; expect waiting 1; expect plays 14`,
	"unless": `wait 1s; playsample @rain unless playing; wait 50ms; playsample @rain unless recent; wait 50ms
		playsample @rain unless playing; expect plays 1; playsample @rain unless recent; expect plays 2`,
	"the simulated clock": `audio clock simulate 0xFFFFFF00; playsample @rain; expect started last 0xFFFFFF00; wait 3s
		audio clock advance 2028ms; expect sample last playing; audio clock advance 1ms; expect sample last stopped
		audio clock real; expect clock 3000; expect failure audio clock advance 1s`,
	"the park": `audio music play @theme; audio music volume 90; wait 1s; audio music pause fade 1; expect music paused
		expect music volume 90; expect parked position 1.1s; audio music stop; playmusic @menu; audio music resume fade 1
		expect music name @THEME; expect music position 1.2s; audio music pause; audio music open; expect parked none`,
	"suspension": `playmusic @theme; audio music suspend 1; wait 1s; expect music suspended; expect music position 0
		audio music suspend 0; audio global focus 0; expect pauses 1; audio global focus 1; expect music playing`,
	"the engine's numbers": `playmusic 5; expect music name jadpcm01; playmusic 6; expect music name TADPCM6
		playmusic logadpcm; expect music name 24; expect cd stopped; wait until music stopped; expect clock 60`,
	"missing music stops the old": `playmusic @theme; expect failure playmusic 0; expect music stopped`,
	"cd": `audio cd open; audio cd volume 50; audio cd play 2; expect cd playing; expect cd volume 50; expect music name none
		audio cd pause; expect parked cd; audio cd stop; expect cd stopped; audio cd resume; expect cd playing
		expect failure audio cd play 1; audio cd image none`,
	"video": `expect failure audio video push 1s; expect failure audio video start @rain rate 999
		audio video start @rain bits 8; audio video push 1m; expect video queued 2s; audio video resume; wait 500ms
		expect level > -15dB; expect level < -5dB; audio video pause; expect video paused; audio video stop; expect video stopped`,
	"the driver": `audio global close; expect driver 0; expect failure playsample @rain; audio global open; expect driver 1
		playsample @rain; expect underruns 0`,
	"logs":   `audio music log 1; expect log 0; expect music log 1; audio global log 1; expect log 1`,
	"at":     `at 1s; expect clock 1000; at 500ms; expect clock 1000; wait 1s; at 2.5s; expect clock 2500`,
	"sweeps": `playsample @rain; repeat 2; repeat 3; wait 1ms; end; audio sample pan last 10..20; end; expect pan last 20; expect clock 6`,
}

func TestCommands(t *testing.T) {
	for name, text := range selfTests {
		s := newSession(t)
		if err := s.do(t, text); err != nil || s.Passed != strings.Count(text, "expect ") {
			t.Errorf("%s: %d expectations held: %v", name, s.Passed, err)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]string{
		"wait 1s; expect voices > 0; expect music playing": "t:2: expected voices > 0, but at 1s voices is 0\nt:3: expected music playing, but at 1s music is stopped",
		"repeat 2; expect level not silent; end; quit":     "t:2: expected level not silent, but at 0s level is silent",
		"expect failure wait 1s":                           "t:1: expected a failure, but wait succeeded",
		"audio sample stop @rian":                          "t:1: @rian is no user number",
		"playsample @rian":                                 "built-in sound",
		"audio cd image nothing.cue":                       "nothing.cue",
		"audio cd play 9; echo too late":                   "t:1: CD track 9",
		"echo too early; repeat 1; playmusic 0; end":       "t:3: ",
	} {
		s := newSession(t)
		if err := s.do(t, text); err == nil || !strings.Contains(err.Error(), want) || s.printed.Len() > 0 {
			t.Errorf("%s: got %v and %q, want only %q", text, err, &s.printed, want)
		}
	}
}

func TestWhatCommandsPrint(t *testing.T) {
	for text, wants := range map[string][]string{
		"audio global log 1; playsample @drum":                                 {"[SFX] PlaySample ALLOC"},
		"playmusic @theme; wait 250ms; show music position; echo  two   words": {"250ms\ntwo words\n"},
		"audio global log; audio global log 1; audio global log":               {"the log is off", "the log is on"},
		"audio global reverse_stereo 1; audio global status":                   {"inverse stereo"},
		"audio":      {"audio sample stop_all", "audio global reset"},
		"audio help": {"audio music play MUSIC [force 0|1]"},
		"audio sample help; audio music; audio global help": {"audio sample play SOUND", "audio music stop", "audio global pause"},
		"help; help subjects":                               {"audio music pause [fade 0|1]", "@thunder", "parked position"},
		"repeat 13; playsample @rain repeat 0; end; playmusic 2; audio music pause; audio sample pause; audio global status": {
			"driver   offline", "parked   TADPCM3 (track 3 of", "pause count 1", "12 of 12 voices, 1 waiting, 1 steal\n", "\n11 ", "\nwaiting  0x0107D000",
		},
	} {
		s := newSession(t)
		err := s.do(t, text)
		for _, want := range wants {
			if err != nil || !strings.Contains(s.printed.String(), want) {
				t.Errorf("%s: got %v and\n%s\nwant %q", text, err, &s.printed, want)
			}
		}
	}
}

func TestAChangedFileIsReadAgain(t *testing.T) {
	s := newSession(t)
	for sound, after := range map[string]string{"drum": "stopped", "rain": "playing"} {
		err := os.WriteFile(s.library.Path("work.wav"), builtin.Sounds.Read(sound), 0o666)
		if err := errors.Join(err, s.do(t, "audio sample stop all; playsample work.wav; wait 1s; expect sample last "+after)); err != nil {
			t.Error(err)
		}
	}
}

func TestARecordingsSamplesAreLimitedTogether(t *testing.T) {
	s := newSession(t)
	s.options.Config.FS = os.DirFS(t.TempDir())
	claimed := slices.Repeat([][]byte{make([]byte, 1<<20)}, 200) // The real sounds are small, to spare the test's memory.
	play := func() error {
		handle, err := s.sys.PlaySample(builtin.Sounds.Read("drum"), 1, 0, 0, 127, 64)
		return errors.Join(err, s.checkMemory(handle, claimed))
	}
	err := errors.Join(play(), play())
	s.sys.StopOneSample(1)
	if err := errors.Join(err, play()); err != nil {
		t.Errorf("two samples of 200 MiB: %v", err)
	}
	if err := play(); err == nil || !strings.Contains(err.Error(), "512 MiB") || busyVoices(s.sys.SampleStatus()) != 2 {
		t.Errorf("three of them: %v", err)
	}
}

func TestEachPartCountsForItsDecoder(t *testing.T) {
	s := newSession(t)
	s.options.Config.FS = os.DirFS(t.TempDir())
	for play := 1; play <= 9; play++ {
		handle, _ := s.sys.PlaySample(builtin.Sounds.Read("drum"), 1, 0, 0, 127, 64)
		if err := s.checkMemory(handle, make([][]byte, 256)); (err != nil) != (play == 9) {
			t.Errorf("%d samples of 256 empty parts: %v", play, err)
		}
	}
}
