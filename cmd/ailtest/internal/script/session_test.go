package script

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/internal/disctest"
)

type testSession struct {
	*Session
	printed strings.Builder
}

// newSession returns an offline session in an empty folder, whose game is the US CD.
func newSession(t testing.TB) *testSession {
	dir := t.TempDir()
	library, err := source.NewLibrary(dir, disctest.US.Rip().Write(t), "")
	if err != nil {
		t.Fatal(err)
	}
	s := new(testSession)
	s.Session = NewSession(library, Options{Print: func(line string) { s.printed.WriteString(line + "\n") }})
	s.OpenOffline(func([]float32) error { return nil })
	t.Cleanup(s.Close)
	return s
}

func (s *testSession) do(t *testing.T, text string) error {
	script, err := Parse("t", strings.NewReader(strings.ReplaceAll(text, ";", "\n")))
	if err == nil {
		err = s.Check(script)
	}
	if err == nil {
		err = s.Run(t.Context(), script)
	}
	return err
}

// Each of these scripts tests itself.
var proofs = map[string]string{
	"arguments": `playsample @rain 5000 0 80 10 7; expect pitch 7 5000; expect volume last 80; expect pan @rain 10
		expect handle 7 0x01000700; audio sample pan 0x01000700 99; expect volume 7 80; audio sample volume 7 300
		expect volume 7 127; expect pan 7 99; audio sample pitch 7 100; expect pitch 7 100
		audio sample stop 7; expect sample 7 stopped; expect voice 7 none; expect handle 7 0`,
	"sounds get numbers of their own": `playsample @rain; audio sample play @wind; audio sample stop @rain
		expect sample @wind playing; expect sample 2001 playing; audio sample stop all; expect voices 0`,
	"counted pause": `playsample @rain repeat 0; audio sample pause; audio sample pause; audio sample resume fade 1
		expect pauses 1; wait 200ms; expect level silent; audio sample resume; wait 200ms; expect level > -20dB`,
	"a faded pause stays silent": `playsample @rain repeat 0; audio sample pause 1; expect clock 200; expect fade 100
		wait 100ms; expect peak < -40dB; audio sample resume 1; expect fade 100; expect level > -20dB`,
	"fades": `audio sample fadeout 400ms wait 0; wait 100ms; expect fade 75; audio sample fadeout 400ms; expect clock 400
		expect fade 0; audio sample fadein 0; expect fade 100`,
	"master volume": `playsample @rain repeat 0; audio sample inverse 1; audio sample master 0; wait 200ms; expect level silent`,
	"priority": `repeat 12; playsample @rain user 100..111; end; audio sample priority 5 0; playsample @rain user 5
		expect rejections 1; playsample @rain user 6 repeat 0 pan 0; expect steals 1; playsample @rain repeat 0
		expect voice last waiting; expect waiting 1; expect plays 14`,
	"unless": `wait 1s; playsample @rain unless playing; wait 50ms; playsample @rain unless recent; wait 50ms
		playsample @rain unless playing; expect plays 1; playsample @rain unless recent; expect plays 2`,
	"the simulated clock": `audio clock simulate 0xFFFFFF00; playsample @rain; expect started last 0xFFFFFF00; wait 3s
		audio clock advance 2028ms; expect sample last playing; audio clock advance 1ms; expect sample last stopped
		audio clock real; expect clock 3000; expect failure audio clock advance 1s`,
	"the park": `audio music play @theme; audio music volume 90; wait 1s; audio music pause fade 1; expect music paused
		expect music volume 90; expect parked position 1.2s; audio music stop; playmusic @menu; audio music resume fade 1
		expect music name @THEME; expect music position 1.4s; audio music pause; audio music open; expect parked none`,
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
	"sweeps": `playsample @rain; repeat 2; repeat 3; wait 1ms; end; audio sample pan last 10..20; end; expect pan last 20; expect clock 6`,
}

func TestCommands(t *testing.T) {
	for name, text := range proofs {
		s := newSession(t)
		if err := s.do(t, text); err != nil || s.Held != strings.Count(text, "expect ") {
			t.Errorf("%s: %d expectations held: %v", name, s.Held, err)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]string{
		"wait 1s; expect voices > 0; expect music playing": "t:2: expected voices > 0, but at 1s voices is 0\nt:3: expected music playing, but at 1s music is stopped",
		"repeat 2; expect level not silent; end; quit":     "t:2: expected level not silent, but at 0s level is silent",
		"expect failure wait 1s":                           "t:1: expected a failure, but wait succeeded",
		"audio sample stop @rian":                          "t:1: @rian is no user number",
		"playsample @rian":                                 "t:1: @rian is no built-in sound",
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
		"help; help subjects":                                                  {"audio music pause [fade 0|1]", "@thunder", "parked position"},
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
