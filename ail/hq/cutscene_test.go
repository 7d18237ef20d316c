package hq_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hq"
)

func TestACutsceneIsHeardAloneAndNeedsNoUpdate(t *testing.T) {
	g := newGame(t)
	g.SetVolumes(hq.Volumes{Master: 64, Effects: 127, Music: 127})
	g.must(g.RequestMusic(0))
	g.play(hq.Once(1))
	g.SetCutscene(true)
	g.SetCutscene(true)
	g.sys.Advance(200 * ms)
	g.must(errors.Join(g.sys.StartVideoAudio(ail.SampleRate, 1, true), g.sys.PushVideoAudio(audiotest.PCM(500, 5*time.Second))))
	g.sys.ResumeVideoAudio()
	g.sys.Advance(time.Second).WantPitch(500).WantLevel(audiotest.ToneLevel - 6)

	g.sys.SetFocus(false)
	g.sys.Advance(time.Second).WantSilence()
	equal(t, "position without the focus", g.sys.VideoAudioPosition(), time.Second)
	g.sys.SetFocus(true)
	g.sys.Advance(100 * ms).WantPitch(500)

	g.SetCutscene(false)
	g.sys.Advance(200 * ms)
	g.sys.Advance(50*ms).WantPeak(0.25*64/127, 0.25*64/127) // The effect goes on alone.
	g.do(">play0,stop")
}

func TestACutsceneWithNoDeviceRunsOnTheWallClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sys := ail.New(ail.Config{})
		defer sys.Close()
		hq.New(sys, assets, hq.Config{Clock: func() uint32 { return 0 }}).SetCutscene(true)
		if err := sys.StartVideoAudio(22050, 2, true); !errors.Is(err, ail.ErrNoDriver) {
			t.Errorf("got %v", err)
		}
		sys.ResumeVideoAudio()
		time.Sleep(3 * time.Second)
		equal(t, "position", sys.VideoAudioPosition(), 3*time.Second)
	})
}
