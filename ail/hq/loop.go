package hq

import "github.com/goail/goail/ail/sample"

// A Loop is the continuous sound of one object in the scene, such as a motor or a fountain.
// It holds a voice only while it can be heard.
type Loop struct {
	layer  *Layer
	effect Effect
	on     bool // between Start and Stop

	handle      sample.Handle // of its sample, or NoHandle
	stops       int           // the layer's count of StopEffects when handle was given
	pan, volume int           // as the System last got them
}

// NewLoop returns a silent Loop for one object.
func (l *Layer) NewLoop() *Loop { return &Loop{layer: l, handle: sample.NoHandle} }

// Start gives the object a sound, usually an [Endless] effect, and stops the one that it had.
// If the sound cannot be heard at that position, it starts at a later [Loop.Move].
// Errors are those of Move.
func (o *Loop) Start(e Effect, at Position) error {
	o.Stop()
	o.effect, o.on = e, true
	return o.Move(at)
}

// Move balances the sound for a new position. It stops the sound where it cannot be heard, and
// starts it again where it can. Call it whenever the object or the camera has moved; every frame
// is simplest, and costs little.
//
// An error means that the sound cannot be read. The Loop is then stopped.
func (o *Loop) Move(at Position) error {
	if !o.on {
		return nil
	}
	l := o.layer
	pan, volume, _ := l.view.place(at, o.effect.Volume)
	scaled := scale(l.volumes.Effects, volume)
	switch {
	case volume == 0:
		o.silence()
	case !o.IsPlaying():
		e := o.effect
		e.Volume = volume
		handle, err := l.Play(e, pan)
		o.handle, o.stops = handle, l.effects.stops
		if onlyFaults(err) != nil {
			o.on = false
			return err
		}
	case pan != o.pan || scaled != o.volume:
		l.sys.ChangeVolumePanSample(o.handle, scaled, pan)
	}
	o.pan, o.volume = pan, scaled
	return nil
}

// SetPitch changes the pitch of the sound, now and whenever it starts again. A pitch of 0 or less is ignored.
func (o *Loop) SetPitch(pitch int) {
	if pitch <= 0 {
		return
	}
	o.effect.Pitch = pitch
	if o.IsPlaying() {
		o.layer.sys.ChangePitchbendSample(o.handle, pitch)
	}
}

// Stop takes the object's sound away, until the next [Loop.Start].
func (o *Loop) Stop() {
	o.silence()
	o.on = false
}

func (o *Loop) silence() {
	if o.IsPlaying() {
		o.layer.sys.StopOneSample(o.handle)
	}
	o.handle = sample.NoHandle
}

// IsPlaying reports whether the object's sound is playing, paused, or waiting for a voice.
func (o *Loop) IsPlaying() bool {
	return o.handle != sample.NoHandle && o.stops == o.layer.effects.stops && o.layer.sys.IsSamplePlaying(o.handle)
}

// Handle returns what the engine keeps in the object, and so in its saved games: the handle of the
// playing sample, or the stand-in number<<8 while the sound is out of earshot, or 0 with no sound.
// In both kinds of handle, [sample.Handle.User] is the effect's number.
func (o *Loop) Handle() sample.Handle {
	switch {
	case !o.on:
		return 0
	case o.IsPlaying():
		return o.handle
	}
	return sample.Handle(o.effect.Number << 8)
}
