// Package hq is the layer that the game's code calls for sound. The engine names it "HQ".
//
// It sits on an [ail.System]. It plays the game's effects and dialogue by number, places them
// between the speakers, keeps each scene's ambience going, and decides which music plays.
// A port opens its data with [OpenInstall], makes one [Layer] with [New], and calls
// [Layer.Update] once a frame.
//
// No call waits for time to pass: a fade is started, and later calls of Update finish it.
// Time comes from the game's clock and chance from the game's random source, so the same
// inputs always give the same calls to the System.
//
// Effects are played from memory. The disk is read only when a line of dialogue or a piece of
// music starts. That happens inside the call, so that a replay hears it start in the same frame.
package hq

import (
	"errors"
	"math/rand/v2"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// Config holds what the game supplies. The zero Config suits a game that has no replays.
type Config struct {
	// Clock returns the game's time in milliseconds. It may stand still, and it may wrap.
	// Nil leaves the System with the clock that it has.
	Clock func() uint32
	// Simulated reports whether Clock is simulated, as it is in a replay. While it is, samples
	// end by that clock and not by the sound device. Nil means never.
	Simulated func() bool
	// Random returns a number from 0 to n-1, as [rand.IntN] does. It is only called with n > 0.
	// Nil means a source that gives the same numbers in every run.
	Random func(n int) int
}

// A Layer is the sound of one game. Call it from one goroutine at a time, usually the game's loop.
type Layer struct {
	sys    *ail.System
	assets Assets
	random func(n int) int

	volumes    Volumes
	view       View
	lastUpdate uint32 // The game clock at the last Update.

	effects  effectsState
	ambience ambienceState
	music    musicState
}

// New returns a Layer that plays the sounds of assets on sys. All volumes start at 127.
func New(sys *ail.System, assets Assets, config Config) *Layer {
	if config.Clock != nil {
		sys.SetGameClock(config.Clock, config.Simulated)
	}
	if config.Random == nil {
		config.Random = rand.New(rand.NewPCG(1, 2)).IntN
	}
	const full = sample.MaxVolume
	return &Layer{
		sys: sys, assets: assets, random: config.Random,
		volumes: Volumes{full, full, full, full}, view: defaultView, lastUpdate: sys.GameClock(),
		effects: effectsState{lastStart: map[int]uint32{}, loops: map[sample.Handle]*Loop{}},
	}
}

// Update does a frame's work: it moves fades on, keeps the ambience going, and starts queued
// music. Call it every frame, in menus too. It holds the ambience while the effects are paused,
// and the queue while the music is.
//
// The error says that a sound could not be read. That sound is not tried again in this scene,
// and everything else goes on, so a game should log the error and carry on.
func (l *Layer) Update() error {
	now := l.sys.GameClock()
	clockMoved := now != l.lastUpdate
	l.lastUpdate = now

	l.updateEffectsFade(now, clockMoved)
	l.updateMusicFade(now, clockMoved)
	return errors.Join(l.updateAmbience(now), l.updateMusicQueue(now))
}

// Fading reports whether a pause of the effects, or a pause or resume of the music, is still fading.
func (l *Layer) Fading() bool { return l.effects.pendingPauses > 0 || l.music.fade.active }

// Volumes are the player's settings, each from 0 to 127.
type Volumes struct {
	// Master scales the other three.
	Master  int
	Effects int
	Voice   int
	// Music at 0 also keeps new music from starting.
	Music int
}

// Volumes returns the player's settings.
func (l *Layer) Volumes() Volumes { return l.volumes }

// SetVolumes changes the player's settings, and clamps each to 0..127. Master and Music apply at
// once. Effects and Voice apply to sounds that start later, and to each [Loop] at its next move.
func (l *Layer) SetVolumes(v Volumes) {
	l.volumes = Volumes{clamp(v.Master), clamp(v.Effects), clamp(v.Voice), clamp(v.Music)}
	l.sys.SetMasterVolumeSample(l.volumes.Master)
	l.setStreamVolume(scale(l.volumes.Master, l.volumes.Music))
}

// interpolate returns the value that lies step/steps of the way from a to b. It truncates
// toward zero as the engine does, so that pans and volumes agree with the engine's exactly.
func interpolate(a, b, steps, step int) int {
	return a + int(int64(b-a)*int64(step)/int64(steps))
}

// scale applies a setting to a volume. Both run from 0 to 127.
func scale(setting, volume int) int {
	return interpolate(0, setting, sample.MaxVolume, clamp(volume))
}

func clamp(volume int) int { return min(max(volume, 0), sample.MaxVolume) }

// onlyFaults drops the errors that are a normal part of play: all voices are busy, or there is no sound device.
func onlyFaults(err error) error {
	if errors.Is(err, sample.ErrNoVoice) || errors.Is(err, ail.ErrNoDriver) {
		return nil
	}
	return err
}
