package hq

import (
	"fmt"

	"github.com/goail/goail/ail/sample"
)

const (
	// MinInterval is how long, in milliseconds, an effect that is playing refuses to start again.
	MinInterval = 100
	// EffectsFade is how long, in milliseconds, the effects take to fade out or in around a pause.
	EffectsFade = 200
)

// An Effect is a sound of SAMPLES.HQR and the way to play it. [Once] and [Endless] fill in the usual values.
type Effect struct {
	// Number is the entry in SAMPLES.HQR. It is also the sample's user number.
	Number int
	// Pitch is the speed times 4096. 0 means 4096 too.
	Pitch int
	// Spread is the width of a range around Pitch. Each play draws its pitch from that range.
	Spread int
	// Repeat is how many times it plays, or [sample.Forever], which is 0.
	Repeat int
	// Volume runs from 0 to 127.
	Volume int
}

// Once returns an effect that plays once, at normal pitch and full volume.
func Once(number int) Effect {
	return Effect{Number: number, Pitch: sample.PitchbendNormal, Repeat: 1, Volume: sample.MaxVolume}
}

// Endless returns an effect that loops until it is stopped, at normal pitch and full volume.
func Endless(number int) Effect {
	return Effect{Number: number, Pitch: sample.PitchbendNormal, Repeat: sample.Forever, Volume: sample.MaxVolume}
}

// DrawPitch returns the pitch for one play of the effect. It calls random once if there is a spread.
func (e Effect) DrawPitch(random func(n int) int) int {
	pitch := e.Pitch
	if pitch <= 0 {
		pitch = sample.PitchbendNormal
	}
	if e.Spread > 0 {
		pitch += random(e.Spread) - e.Spread/2
	}
	return pitch
}

type effectsState struct {
	lastStart map[int]uint32 // The game clock at each number's latest start.
	// loops has the Loop that each handle belongs to. The System gives a handle out again after StopSamples,
	// and after 255 plays, so the handle that a Loop remembers may by now name somebody else's sound.
	loops map[sample.Handle]*Loop

	pendingPauses int    // The calls of PauseEffects that wait for the fade-out to end.
	pauses        int    // The calls of PauseSamples that this layer has made and not undone.
	fadeStart     uint32 // The game clock when the fade-out began.
}

// Play plays an effect at a pan from 0 (left) to 127 (right), scaled by the player's effects volume.
//
// If that number is playing, and last started under [MinInterval] ago, nothing happens: the
// result is [sample.NoHandle] and no error. An error comes from the [Assets] or from PlaySample.
// Of those, [sample.ErrNoVoice] and ail.ErrNoDriver are normal, and a game may ignore them.
func (l *Layer) Play(e Effect, pan int) (sample.Handle, error) {
	now := l.sys.GameClock()
	if start, ok := l.effects.lastStart[e.Number]; ok && now-start < MinInterval && l.IsPlaying(e.Number) {
		return sample.NoHandle, nil
	}
	// The draw comes before anything that can fail, so that a missing sound does not change a replay.
	pitch := e.DrawPitch(l.random)
	data, err := l.assets.Effect(e.Number)
	if err != nil {
		return sample.NoHandle, fmt.Errorf("effect %d: %w", e.Number, err)
	}
	handle, err := l.sys.PlaySample(data, uint32(e.Number), pitch, e.Repeat, scale(l.volumes.Effects, e.Volume), pan)
	if err != nil {
		return sample.NoHandle, fmt.Errorf("effect %d: %w", e.Number, err)
	}
	l.effects.lastStart[e.Number] = now
	delete(l.effects.loops, handle)
	return handle, nil
}

// PlayAt is like [Layer.Play], but takes the pan from a position, and turns the effect down by
// its distance. An effect that would not be heard there is not played.
func (l *Layer) PlayAt(e Effect, at Position) (sample.Handle, error) {
	pan, volume, heard := l.view.place(at, e.Volume)
	if !heard {
		return sample.NoHandle, nil
	}
	e.Volume = volume
	return l.Play(e, pan)
}

// IsPlaying reports whether an effect with that number sounds, is paused, or waits for a voice.
func (l *Layer) IsPlaying(number int) bool { return l.sys.IsSamplePlaying(sample.Handle(number)) }

// Stop stops every effect with that number.
func (l *Layer) Stop(number int) {
	for l.IsPlaying(number) {
		l.sys.StopOneSample(sample.Handle(number)) // Each call stops one of them.
	}
}

// StopEffects stops all effects and dialogue, and ends their pause and their fade.
func (l *Layer) StopEffects() {
	l.sys.StopSamples()
	l.sys.FadeInSamples(0)
	clear(l.effects.loops)
	l.effects.pendingPauses, l.effects.pauses = 0, 0
}

// PauseEffects starts to fade all effects and dialogue out. [Layer.Update] pauses them once they
// are silent. Pauses are counted: each needs its own [Layer.ResumeEffects].
func (l *Layer) PauseEffects() {
	e := &l.effects
	e.pendingPauses++
	if e.pendingPauses > 1 {
		return
	}
	e.fadeStart = l.sys.GameClock()
	left := l.sys.FadeOutSamples(EffectsFade)
	if left == 0 { // The effects were silent already.
		l.finishEffectsPause()
	}
}

// ResumeEffects undoes one [Layer.PauseEffects], even one that is still fading. After the last,
// the effects fade in.
func (l *Layer) ResumeEffects() {
	e := &l.effects
	if e.pendingPauses > 0 {
		e.pendingPauses--
	} else {
		l.sys.ResumeSamples()
		e.pauses = max(e.pauses-1, 0)
	}
	if !l.effectsPaused() {
		l.sys.FadeInSamples(EffectsFade)
	}
}

// effectsPaused reports whether a PauseEffects is in force.
func (l *Layer) effectsPaused() bool {
	e := &l.effects
	if e.pauses > 0 {
		// The game may have ended pauses behind this layer's back, with StopSamples.
		e.pauses = min(e.pauses, l.sys.GetSamplesPausedCount())
	}
	return e.pendingPauses+e.pauses > 0
}

// updateEffectsFade pauses the effects when their fade is over. The game clock decides that, so
// that it happens in the same frame of every replay. Games often stop their clock for a menu,
// though, and then the fade's own clock decides.
func (l *Layer) updateEffectsFade(now uint32, clockMoved bool) {
	if l.effects.pendingPauses == 0 {
		return
	}
	over := now-l.effects.fadeStart >= EffectsFade
	if !over && !clockMoved {
		over = l.sys.FadeOutSamples(EffectsFade) == 0
	}
	if over {
		l.finishEffectsPause()
	}
}

// finishEffectsPause makes the pauses that have waited for the fade-out.
func (l *Layer) finishEffectsPause() {
	e := &l.effects
	e.pauses = min(e.pauses, l.sys.GetSamplesPausedCount()) + e.pendingPauses
	for range e.pendingPauses {
		l.sys.PauseSamples()
	}
	e.pendingPauses = 0
}
