package hq

import "github.com/goail/goail/ail/sample"

// A Loop is the continuous sound of one object in the scene, such as a motor or a fountain.
// It holds a voice only while it can be heard.
type Loop struct {
	layer  *Layer
	effect Effect
	on     bool // It is true between Start and Stop.

	handle      sample.Handle // Its sample, or NoHandle.
	pan, volume int           // What the System was last given.
}

// NewLoop returns a silent Loop for one object.
func (l *Layer) NewLoop() *Loop { return &Loop{layer: l, handle: sample.NoHandle} }

// Start gives the object a sound, usually an [Endless] effect, and stops the one that it had.
// If the sound cannot be heard at that position, it starts at a later [Loop.Move].
// Errors are those of Move.
func (lp *Loop) Start(e Effect, at Position) error {
	lp.Stop()
	lp.effect, lp.on = e.orDefault(sample.Forever), true
	return lp.Move(at)
}

// Move balances the sound for a new position. It stops the sound where it cannot be heard, and
// starts it again where it can. Call it whenever the object or the camera has moved; every frame
// is simplest, and costs little. It does nothing while a menu is open.
//
// An error means that the sound cannot be read. The Loop is then stopped.
func (lp *Loop) Move(at Position) error {
	l := lp.layer
	if !lp.on || l.menu {
		return nil
	}
	e := lp.effect
	pan, _ := l.view.place(&e, at)
	scaled := l.scaled(e.Number, e.Volume)
	switch {
	case e.Volume == 0:
		lp.silence()
	case !lp.IsPlaying():
		lp.silence()
		handle, err := l.Play(e, pan)
		if onlyFaults(err) != nil {
			lp.on = false
			return err
		}
		if handle != sample.NoHandle {
			lp.handle, l.effects.loops[handle] = handle, lp
		}
	case pan != lp.pan || scaled != lp.volume:
		l.sys.ChangeVolumePanSample(lp.handle, scaled, pan)
	}
	lp.pan, lp.volume = pan, scaled
	return nil
}

// SetPitch changes the pitch of the sound, now and whenever it starts again. A pitch of 0 or less is ignored.
func (lp *Loop) SetPitch(pitch int) {
	if pitch > 0 {
		lp.effect.Pitch = pitch
	}
	if lp.IsPlaying() {
		lp.layer.sys.ChangePitchbendSample(lp.handle, pitch)
	}
}

// Stop takes the object's sound away, until the next [Loop.Start].
func (lp *Loop) Stop() {
	lp.silence()
	lp.on = false
}

// silence stops the Loop's sample, and gives up its handle.
func (lp *Loop) silence() {
	if lp.ownsHandle() {
		lp.layer.sys.StopOneSample(lp.handle)
		delete(lp.layer.effects.loops, lp.handle)
	}
	lp.handle = sample.NoHandle
}

// IsPlaying reports whether the object's sound is playing, paused, or waiting for a voice.
func (lp *Loop) IsPlaying() bool { return lp.ownsHandle() && lp.layer.sys.IsSamplePlaying(lp.handle) }

func (lp *Loop) ownsHandle() bool { return lp.layer.effects.loops[lp.handle] == lp }

// Handle returns what the engine keeps in the object, and so in its saved games: the handle of the
// playing sample, or the stand-in number<<8 while the sound is out of earshot, or 0 with no sound.
// In both kinds of handle, [sample.Handle.User] is the effect's number, to give [Loop.Start] when the game is loaded.
func (lp *Loop) Handle() sample.Handle {
	switch {
	case !lp.on:
		return 0
	case lp.IsPlaying():
		return lp.handle
	}
	return sample.Handle(lp.effect.Number << 8)
}
