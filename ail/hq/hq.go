// Package hq is the layer that the game's code calls for sound. The engine names it "HQ".
//
// It sits on an [ail.System]. It plays the game's effects and dialogue by number, places them
// between the speakers, keeps each scene's ambience going, and decides which music plays.
// A port opens its data with [OpenInstall], makes one [Layer] with [New], and calls
// [Layer.Update] once a frame.
//
// No call waits for time to pass: a fade of the music is started, and later calls of Update finish it.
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
	"github.com/goail/goail/ail/cd"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/ail/videoaudio"
)

// A System is what a [Layer] plays on. A game gives it an [*ail.System]. A test can embed
// one of those in a struct and override one call, or all the calls of a header.
type System interface {
	sample.Interface
	stream.Interface
	cd.Interface
	videoaudio.Interface

	// These are the methods of [ail.System] that the Layer needs and that the headers lack.
	PlaySampleParts(parts [][]byte, user uint32, pitchbend, repeat, volume, pan int) (sample.Handle, error)
	PauseSamplesAfter(delay int)
	ChangeVolumeVideoAudio(volume int)
	SetGameClock(millis func() uint32, simulated func() bool)
	GameClock() uint32
}

// Config holds what the game supplies. The zero Config suits a game that has no replays.
type Config struct {
	// Clock returns the game's time in milliseconds. It may stand still, and it may wrap.
	// Nil means the System's own time or, if Simulated is nil too, the clock that the System has been given.
	Clock func() uint32
	// Simulated reports whether the clock is simulated, as it is in a replay. While it is, samples
	// end by that clock and not by the sound device. Nil means never.
	Simulated func() bool
	// Random returns a number from 0 to n-1, as [rand.IntN] does. It is only called with n > 0.
	// Nil means a source that gives the same numbers in every run.
	Random func(n int) int
}

// A Layer is the sound of one game. Call it from one goroutine at a time, usually the game's loop.
type Layer struct {
	sys    System
	assets Assets
	random func(n int) int

	volumes Volumes
	view    View

	menu, cutscene bool // What SetMenu and SetCutscene were given.

	effects  effectsState
	ambience ambienceState
	music    musicState
}

// New returns a Layer that plays the sounds of assets on sys. All volumes are 127 until [Layer.SetVolumes].
func New(sys System, assets Assets, config Config) *Layer {
	if config.Clock != nil || config.Simulated != nil {
		sys.SetGameClock(config.Clock, config.Simulated)
	}
	if config.Random == nil {
		config.Random = rand.New(rand.NewPCG(1, 2)).IntN
	}
	const full = sample.MaxVolume
	return &Layer{
		sys: sys, assets: assets, random: config.Random,
		volumes: Volumes{full, full, full, full}, view: defaultView,
		effects: effectsState{lastStart: map[int]uint32{}, loops: map[sample.Handle]*Loop{}},
		music:   musicState{numbers: map[string]int{}, musicFade: musicFade{level: fullLevel, updatedAt: sys.GameClock()}},
	}
}

// Update does a frame's work. It moves the music's fades on and, in a frame of play, keeps the ambience
// going and starts queued music. Call it every frame, in menus too. A frame is not one of play in a menu,
// in a cutscene, or while the effects are paused.
//
// The error says that a sound could not be read. That sound is not tried again in this scene,
// and everything else goes on, so a game should log the error and carry on.
func (l *Layer) Update() error {
	now := l.sys.GameClock()
	l.updateMusicFade(now)
	if l.menu || l.cutscene || l.pauseCount() > 0 {
		return nil
	}
	return errors.Join(l.updateAmbience(now), l.updateMusicQueue(now))
}

// Fading reports whether the effects are fading out for a pause, or the music is fading either way.
func (l *Layer) Fading() bool {
	return l.music.pausing || l.music.level != l.music.targetLevel() || l.pauseCount() > 0 && l.sys.FadeOutSamples(EffectsFade) > 0
}

// SetMenu says whether a menu is open. Opening or closing it stops all effects, as [Layer.StopEffects] does.
// While it is open, the ambience, the rain and each [Loop] stay off and queued music waits, but [Layer.Play]
// is heard, for the menu's own sounds. It leaves the music playing. A repeat of the same value does nothing.
func (l *Layer) SetMenu(open bool) {
	if open != l.menu {
		l.menu = open
		l.StopEffects()
	}
}

// SetCutscene says whether a cutscene is playing. Its start stops the music and pauses the effects. Its end
// drops the soundtrack and resumes the effects. A repeat of the same value does nothing.
//
// In between, the game's video player calls the System's StartVideoAudio, PushVideoAudio, ResumeVideoAudio
// and VideoAudioPosition, and need not call [Layer.Update].
func (l *Layer) SetCutscene(playing bool) {
	if playing == l.cutscene {
		return
	}
	l.cutscene = playing
	if playing {
		l.StopMusic()
		l.PauseEffects()
	} else {
		l.sys.StopVideoAudio()
		l.ResumeEffects()
	}
}

// Volumes are the player's settings, each from 0 to 127.
type Volumes struct {
	// Master scales the other three, and cutscenes.
	Master  int
	Effects int
	Voice   int
	// Music at 0 also keeps new music from starting.
	Music int
}

// NewGameVolumes returns the settings that a new game has.
func NewGameVolumes() Volumes {
	return Volumes{Master: sample.MaxVolume, Effects: 97, Voice: 112, Music: sample.MaxVolume}
}

// Volumes returns the player's settings. No fade and no dialogue changes them.
func (l *Layer) Volumes() Volumes { return l.volumes }

// SetVolumes changes the player's settings, and clamps each to 0..127. Master and Music apply at
// once. Effects and Voice apply to sounds that start later, at [Layer.Change], and to each [Loop] at its next move.
func (l *Layer) SetVolumes(v Volumes) {
	l.volumes = Volumes{clamp(v.Master), clamp(v.Effects), clamp(v.Voice), clamp(v.Music)}
	l.sys.SetMasterVolumeSample(l.volumes.Master)
	l.sys.ChangeVolumeVideoAudio(l.volumes.Master)
	l.music.volume = scale(l.volumes.Master, l.volumes.Music)
	l.applyMusicVolume()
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
