package hq

import (
	"cmp"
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
//
// If Pitch, Repeat and Volume are all left out, as in Effect{Number: 30}, it plays at full volume: once, or
// for as long as its [Loop] lasts. Otherwise each field means what it does in the game's data.
type Effect struct {
	// Number is the entry in SAMPLES.HQR. It is also the sample's user number. 110 to 115 are the volume
	// menu's previews of the voices, which the player's voice volume scales in place of the effects volume.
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

// orDefault fills in an effect that has no Pitch, Repeat or Volume. Taken literally, it would be a silent endless loop.
// The result always has a Pitch, so that a volume that distance later takes to 0 is not filled in.
func (e Effect) orDefault(repeat int) Effect {
	if e.Pitch == 0 && e.Repeat == 0 && e.Volume == 0 {
		e.Repeat, e.Volume = repeat, sample.MaxVolume
	}
	e.Pitch = cmp.Or(e.Pitch, sample.PitchbendNormal)
	return e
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
	pitch := cmp.Or(max(e.Pitch, 0), sample.PitchbendNormal)
	if e.Spread > 0 {
		pitch += random(e.Spread) - e.Spread/2
	}
	return pitch
}

type effectsState struct {
	lastStart map[int]uint32 // The game clock at each number's latest start.
	// loops has the Loop that each handle belongs to. The System gives a handle out again after StopSamples,
	// and after 255 plays, so the handle that a Loop remembers may by now name somebody else's sound.
	loops  map[sample.Handle]*Loop
	pauses int // The calls of PauseEffects that have not been undone.
}

// Play plays an effect at a pan from 0 (left) to 127 (right), scaled by the player's effects volume.
//
// If that number is playing, and last started under [MinInterval] ago, nothing happens: the
// result is [sample.NoHandle] and no error. An error comes from the [Assets] or from PlaySample.
// Of those, [sample.ErrNoVoice] and ail.ErrNoDriver are normal, and a game may ignore them.
func (l *Layer) Play(e Effect, pan int) (sample.Handle, error) {
	e = e.orDefault(1)
	now := l.sys.GameClock()
	if start, ok := l.effects.lastStart[e.Number]; ok && now-start < MinInterval && l.IsPlaying(e.Number) {
		return sample.NoHandle, nil
	}
	// The draw comes before anything that can fail, so that a missing sound does not change a replay.
	pitch := e.DrawPitch(l.random)
	handle := sample.NoHandle
	data, err := l.assets.Effect(e.Number)
	if err == nil {
		handle, err = l.sys.PlaySample(data, uint32(e.Number), pitch, e.Repeat, l.scaled(e.Number, e.Volume), pan)
	}
	if err != nil {
		return sample.NoHandle, fmt.Errorf("effect %d: %w", e.Number, err)
	}
	l.effects.lastStart[e.Number] = now
	delete(l.effects.loops, handle)
	return handle, nil
}

// scaled applies the player's voice volume or effects volume to the volume of the sound with that user number.
func (l *Layer) scaled(number, volume int) int {
	if number == sample.Dialogue || number >= 110 && number <= 115 {
		return scale(l.volumes.Voice, volume)
	}
	return scale(l.volumes.Effects, volume)
}

// PlayAt is like [Layer.Play], but takes the pan from a position, and turns the effect down by
// its distance. An effect that would not be heard there is not played.
func (l *Layer) PlayAt(e Effect, at Position) (sample.Handle, error) {
	e = e.orDefault(1)
	pan, heard := l.view.place(&e, at)
	if !heard {
		return sample.NoHandle, nil
	}
	return l.Play(e, pan)
}

// Change gives a playing effect or line another volume and pan. The volume is scaled by the player's
// present setting. As in the System's calls, a number may stand in for the handle.
func (l *Layer) Change(handle sample.Handle, volume, pan int) {
	number := int(handle.User())
	if handle.Sequence() == 0 {
		number = int(handle)
	}
	l.sys.ChangeVolumePanSample(handle, l.scaled(number, volume), pan)
}

// IsPlaying reports whether an effect with that number sounds, is paused, or waits for a voice.
func (l *Layer) IsPlaying(number int) bool { return l.sys.IsSamplePlaying(sample.Handle(number)) }

// Stop stops one play of the effect with that number: the one in the lowest slot.
func (l *Layer) Stop(number int) {
	if l.IsPlaying(number) { // This keeps calls that do nothing out of the log.
		l.sys.StopOneSample(sample.Handle(number))
	}
}

// StopEffects stops all effects and dialogue, and ends their pause and their fade. The scene's endless
// ambience and its rain start again in the next frame of play, and each [Loop] at its next move.
func (l *Layer) StopEffects() {
	l.sys.StopSamples()
	l.sys.FadeInSamples(0)
	clear(l.effects.loops)
	l.effects.pauses, l.ambience.loopsStopped = 0, true
}

// PauseEffects fades all effects and dialogue out over [EffectsFade], and then pauses them. It returns at once,
// and needs no [Layer.Update]. Pauses are counted: each needs its own [Layer.ResumeEffects].
func (l *Layer) PauseEffects() {
	l.effects.pauses = l.pauseCount() + 1
	l.sys.PauseSamplesAfter(l.sys.FadeOutSamples(EffectsFade))
}

// ResumeEffects undoes one [Layer.PauseEffects], even one that is still fading. After the last,
// the effects fade in.
func (l *Layer) ResumeEffects() {
	l.effects.pauses = max(l.pauseCount()-1, 0)
	l.sys.ResumeSamples()
	if l.effects.pauses == 0 {
		l.sys.FadeInSamples(EffectsFade)
	}
}

// pauseCount returns how many calls of PauseEffects are in force. The System's count alone will not do, because it
// includes a loss of focus. The Layer's alone will not either, because the game may end pauses with StopSamples.
func (l *Layer) pauseCount() int { return min(l.effects.pauses, l.sys.GetSamplesPausedCount()) }
