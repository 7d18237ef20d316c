package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

func TestScenes(t *testing.T) {
	enter(t, nil)
	for scene := range strings.FieldsSeq("desert storm escalator buggy alarm bazaar options cutscene demo") {
		t.Run(scene, func(t *testing.T) {
			if r := ailtest(t, "render", scene).gives(0, " expectations held"); strings.Contains(r.out.String(), ": 0 exp") {
				t.Error("the scene expects nothing")
			}
		})
	}
	synctest.Test(t, func(t *testing.T) { ailtest(t, "run", "options", "--backend", "null").gives(0, "15 expectations held") })
	holds(t)
}

func TestDemoWithNoSoundCard(t *testing.T) {
	enter(t, disctest.Files{"demo.wav": []byte("mine")})
	r := ailtest(t, "demo", "--force").gives(0, "wrote demo-2.wav")
	if got := r.err.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "no sound card; rendering to demo-2.wav instead") {
		t.Errorf("it says %q", got)
	}
	pcm := samples(t, "demo-2.wav")
	if seconds := len(pcm) / 2 / ail.SampleRate; seconds < 10 || seconds > 13 || slices.Max(pcm) < 16000 || string(content(t, "demo.wav")) != "mine" {
		t.Errorf("%d s with a peak of %d", seconds, slices.Max(pcm))
	}
}

func TestPlay(t *testing.T) {
	first, second := disctest.Tone("LOGADPCM"), disctest.Tone("TADPCM2")
	enter(t, disctest.US.Rip().With(".", disctest.Files{"a.wav": disctest.WAV(first)}))
	ailtest(t, "play", "a.wav", "DISC.cue:2").gives(0, "a.wav: 0:00.05", "wrote play.wav")
	if !slices.Equal(samples(t, "play.wav"), slices.Concat(first, second)) {
		t.Error("the sounds do not come out bit for bit, one after the other")
	}
	synctest.Test(t, func(t *testing.T) {
		ailtestWith(t, func(a *app) { a.driver = null.Driver{} }, "play", "a.wav", "@drum").gives(0, "@drum: ")
	})
	holds(t, "DISC.bin", "DISC.cue", "a.wav", "play.wav")
}

func TestRenderIsTheSameEveryTime(t *testing.T) {
	enter(t, nil)
	const text = "playmusic @theme\nrepeat 14\nplaysample @chime pan 0~127 pitch 2000~9000\nwait 20ms\nend"
	ailtestWith(t, typing(text), "render", "-", "--out", "a.wav", "--plot", "a.png").gives(0)
	ailtestWith(t, typing(text), "render", "-", "--out", "b.wav").gives(0)
	ailtestWith(t, typing(text), "render", "-", "--out", "linear.wav", "--resampler", "linear").gives(0)
	same := func(a, b string) bool { return bytes.Equal(content(t, a), content(t, b)) }
	if !same("a.wav", "b.wav") || same("a.wav", "linear.wav") {
		t.Error("the files depend on something other than the script and the resampler")
	}
	if frames := len(samples(t, "a.wav")) / 2; frames != 14*882 {
		t.Errorf("%d frames", frames)
	}
	if _, err := png.DecodeConfig(bytes.NewReader(content(t, "a.png"))); err != nil {
		t.Error(err)
	}
}

// A simulated clock ends samples when the library is asked, and a loop that waits then gets the voice. The plot must not ask.
func TestAPlotDoesNotChangeTheMix(t *testing.T) {
	enter(t, nil)
	const text = "audio clock simulate\nrepeat 12\nplaysample @drum\nend\nplaysample @rain repeat 0\nexpect waiting 1\n" +
		"wait 100ms\naudio clock advance 5s\nwait 1s"
	ailtestWith(t, typing(text), "render", "-", "--out", "a.wav", "--plot", "a.png").gives(0)
	ailtestWith(t, typing(text), "render", "-", "--out", "b.wav").gives(0)
	if !bytes.Equal(content(t, "a.wav"), content(t, "b.wav")) {
		t.Error("the mixes differ")
	}
}

func TestOnlyAScriptThatEndsIsWritten(t *testing.T) {
	enter(t, nil)
	ailtestWith(t, typing("wait 1s\naudio cd play 2\nwait 1s"), "render", "-", "-o", "a.wav").gives(exitFailure, "stdin:2: CD track 2")
	ailtestWith(t, typing("wait 1s\nexpect voices 1\nwait 1s"), "render", "-", "-o", "b.wav").
		gives(exitFailure, "ailtest: stdin:2: expected voices 1", "wrote b.wav: 0:02.00")
	holds(t, "b.wav")
}

func TestAScriptFindsItsFilesBesideIt(t *testing.T) {
	enter(t, disctest.Files{}.With("bug/a disc", disctest.Brazilian.Rip()).With("bug", disctest.Files{
		"My Sounds/Boom.wav": builtin.Sounds.Read("drum"),
		"report.ail": []byte(`playsample "My Sounds/Boom.wav"
			playsample "MY SOUNDS\boom.WAV"
			playsample "C:\Users\me\My Sounds\Boom.wav"
			expect voices 3
			expect failure playmusic 0
			audio cd image "a disc\DISC.cue"
			playmusic 0
			playmusic "a disc/DISC.cue":3
			audio cd play 8
			expect cd playing`),
	}))
	ailtest(t, "render", "bug/report.ail").gives(0, "3 expectations held")
}

func TestConsoleFromAPipe(t *testing.T) {
	const text = "playsample 2\r\nplaysample en_000:1\nplaymusic 7\nnonsense\nplaysample 1\nrepeat 2\nshow voices\nend\n" +
		"wait 400ms\nexpect sample dialogue playing\nwait 200ms\nexpect sample dialogue stopped\nquit\nnever read"
	for name, files := range map[string]disctest.Files{
		"loose": disctest.Steam().With("Common", archives), "inside the image": withArchives(disctest.European).GOG(),
	} {
		t.Run(name, func(t *testing.T) {
			game := files.Write(t)
			synctest.Test(t, func(t *testing.T) {
				ailtestWith(t, typing(text), "console", game).gives(exitFailure, "going on in silence",
					"user 2, handle 0x01000200, voice 0\nuser 4660, handle 0x02123401, voice 1\nplaying JADPCM02 (",
					"\n2\n2\n", `stdin:4: "nonsense" is unknown`, "stdin:5: entry 1 of", "2 commands failed")
				ailtestWith(t, typing("playsample 0"), "console", game).gives(0, "user 0")
			})
		})
	}
}

func TestQueuedMusicStartsWhileTheConsoleWaits(t *testing.T) {
	game := disctest.Loose().Write(t)
	synctest.Test(t, func(t *testing.T) {
		in, typist := io.Pipe()
		go func() {
			fmt.Fprintln(typist, "playmusic 0 0\nplaymusic 1 0\naudio music log 1")
			time.Sleep(3 * time.Second)
			typist.Close()
		}()
		ailtestWith(t, func(a *app) { a.in = in }, "console", game).gives(0, "queued after TADPCM1", "TADPCM2.WAV")
	})
}
