package hq_test

import (
	"testing"

	"github.com/goail/goail/ail/hq"
)

var (
	centre    = hq.Position{X: 320}
	left      = hq.Position{X: 160, Distance: 350}
	offScreen = hq.Position{X: 2000}
	tooFar    = hq.Position{X: 320, Distance: 700}
)

func TestALoopFollowsItsObject(t *testing.T) {
	g := newGame(t)
	motor := g.NewLoop()
	equal(t, "handle with no sound", motor.Handle(), 0)
	g.must(motor.Start(hq.Endless(7), offScreen))
	equal(t, "stand-in", motor.Handle(), 7<<8)
	g.wantVoices()

	g.must(motor.Move(centre))
	equal(t, "handle", motor.Handle(), 0x01000700)
	g.must(motor.Move(left))
	g.must(motor.Move(left))
	motor.SetPitch(3000)
	g.wantVoices("7 3000 64 32")
	equal(t, "calls", g.calls(), "PlaySample ChangeVolumePanSample ChangePitchbendSample")

	g.must(motor.Move(tooFar))
	g.must(motor.Move(tooFar))
	equal(t, "calls out of earshot", g.calls(), "StopOneSample")
	equal(t, "stand-in", motor.Handle(), 7<<8)
	g.must(motor.Move(centre))
	g.wantVoices("7 3000 127 64")

	g.SetVolumes(hq.Volumes{Master: 127, Effects: 40})
	g.must(motor.Move(centre))
	g.wantVoices("7 3000 40 64")
	g.must(motor.Start(hq.Endless(8), centre))
	g.wantVoices("8 4096 40 64")
	motor.Stop()
	g.must(motor.Move(centre))
	g.wantVoices()
}

func TestLoopsWithTheSameSoundStayApart(t *testing.T) {
	g := newGame(t)
	a, b := g.NewLoop(), g.NewLoop()
	g.must(a.Start(hq.Endless(7), centre))
	g.must(b.Start(hq.Endless(7), left)) // It is under 100 ms after a, so it must wait.
	g.run(100 * ms)
	g.must(b.Move(left))
	g.wantVoices("7 4096 127 64", "7 4096 64 32")

	// After StopEffects, b gets the very handle that a had.
	g.StopEffects()
	g.must(b.Move(left))
	g.run(100 * ms)
	g.must(a.Move(centre))
	g.wantVoices("7 4096 64 32", "7 4096 127 64")
	a.Stop()
	g.wantVoices("7 4096 64 32")
}

func TestLoopsStayApartAfterTheSystemHasStoppedItsSamples(t *testing.T) {
	g := newGame(t)
	a, b := g.NewLoop(), g.NewLoop()
	g.must(a.Start(hq.Endless(7), centre))
	g.sys.StopSamples()
	g.must(b.Start(hq.Endless(7), left)) // It gets the very handle that a had.
	g.run(100 * ms)
	g.must(a.Move(centre))
	g.wantVoices("7 4096 64 32", "7 4096 127 64")
}

func TestALoopReportsABadSoundOnce(t *testing.T) {
	g := newGame(t)
	loop := g.NewLoop()
	if loop.Start(hq.Endless(99), centre) == nil {
		t.Error("no error")
	}
	g.must(loop.Move(centre))
}
