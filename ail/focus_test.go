package ail_test

import (
	"testing"

	"github.com/goail/goail/ail/sample"
)

func TestSetFocusIgnoresRepeats(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.25, 99), 13, sample.Forever)
	snd.must(snd.PlayStream(snd.addFile("a.wav", constant(0.5, 9999))))
	snd.SetFocus(true)
	snd.wantOutput(0.75, 0.75)
	snd.SetFocus(false)
	snd.SetFocus(false)
	snd.wantOutput(0, 0)
	snd.PauseSamples()
	snd.SetFocus(true)
	snd.SetFocus(true)
	snd.wantOutput(0.5, 0.5)
	want(t, "the pause count", snd.GetSamplesPausedCount(), 1)
}

func TestOnlyRegainingTheFocusEndsItsHold(t *testing.T) {
	for name, call := range map[string]func(snd *fixture){
		"StopSamples":        (*fixture).StopSamples,
		"OpenStream":         (*fixture).OpenStream,
		"ResumeSamples":      (*fixture).ResumeSamples,
		"ResumeStreamOutput": (*fixture).ResumeStreamOutput,
		"a reopen":           func(snd *fixture) { snd.must(snd.Close()); snd.must(snd.InitSampleDriver()) },
	} {
		t.Run(name, func(t *testing.T) {
			snd := offline(t)
			snd.SetFocus(false)
			call(snd)
			snd.play(constant(0.25, 99), 13, sample.Forever)
			snd.must(snd.PlayStream(snd.addFile("a.wav", constant(0.5, 9999))))
			snd.wantOutput(0, 0)
			snd.SetFocus(true)
			snd.wantOutput(0.75, 0.75)
		})
	}
}

func TestRegainingTheFocusUndoesNobodyElsesPause(t *testing.T) {
	snd := offline(t)
	snd.SetFocus(false)
	want(t, "the pause count", snd.GetSamplesPausedCount(), 1)
	snd.StopSamples()
	snd.OpenStream()
	snd.PauseSamples()
	snd.SuspendStreamOutput()
	snd.play(constant(0.25, 99), 13, sample.Forever)
	snd.must(snd.PlayStream(snd.addFile("a.wav", constant(0.5, 9999))))
	snd.SetFocus(true)
	snd.wantOutput(0, 0)
	want(t, "the pause count", snd.GetSamplesPausedCount(), 1)
}

func TestResumingUntilTheCountIsZeroEndsWithoutFocus(t *testing.T) {
	snd := offline(t)
	snd.SetFocus(false)
	snd.ResumeSamples()
	want(t, "the pause count", snd.GetSamplesPausedCount(), 0)
}
