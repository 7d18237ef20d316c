package hq

import (
	"errors"

	"github.com/goail/goail/ail/sample"
)

// The two effects that the engine plays by itself.
var (
	rain      = Effect{Number: 13, Pitch: sample.PitchbendNormal, Spread: 300, Repeat: sample.Forever, Volume: 70}
	escalator = Effect{Number: 4, Pitch: sample.PitchbendNormal, Repeat: 1, Volume: 80}
)

type ambienceState struct {
	slots  [4]*Effect
	marked [4]bool // The slots that have had their turn in this round.
	// loopsStopped means that the endless slots are to start in the next frame of play.
	loopsStopped bool

	timerOn                    bool
	leastSeconds, rangeSeconds Seconds // The scene's Least and Range.
	due                        uint32  // The game clock at the next turn.

	storm, escalator bool // What SetStorm and SetEscalator were given.
	raining          bool // The last Update kept the rain playing.
	// noRain keeps the rain off until the next EnterScene. It is set between scenes, and if the rain's sound cannot be read.
	noRain bool
}

// SetStorm says whether the storm is on, which lasts from scene to scene. While it is,
// [Layer.Update] keeps the rain, effect 13, playing outdoors.
func (l *Layer) SetStorm(on bool) { l.ambience.storm = on }

// SetEscalator says whether an escalator is running. While one is, [Layer.Update] plays effect 4
// whenever it is not playing.
func (l *Layer) SetEscalator(on bool) { l.ambience.escalator = on }

// updateAmbience plays what is due: the endless slots, a slot's turn, the rain and the escalator.
func (l *Layer) updateAmbience(now uint32) error {
	a := &l.ambience
	var loopsErr, turnErr, escalatorErr error
	if a.loopsStopped {
		loopsErr = l.startEndlessSlots()
	}
	if a.timerOn && int32(now-a.due) >= 0 { // The difference is right even after the clock wraps.
		turnErr = l.playNextSlot()
		seconds := a.leastSeconds
		if a.rangeSeconds > 0 {
			seconds += l.random(a.rangeSeconds)
		}
		a.timerOn, a.due = a.leastSeconds >= 0, now+uint32(seconds)*1000
	}
	rainErr := l.updateRain()
	if a.escalator {
		escalatorErr = l.playUnlessPlaying(escalator)
		a.escalator = escalatorErr == nil // A sound that cannot be read is not tried again.
	}
	return errors.Join(loopsErr, turnErr, rainErr, escalatorErr)
}

// startEndlessSlots starts the scene's loops, and empties the slot of each that cannot be read.
func (l *Layer) startEndlessSlots() (errs error) {
	a := &l.ambience
	a.loopsStopped = false
	for slot, e := range a.slots {
		if e == nil || e.Repeat != sample.Forever {
			continue
		}
		if err := l.playUnlessPlaying(*e); err != nil {
			a.slots[slot] = nil
			errs = errors.Join(errs, &SceneError{slotField(slot, "Number"), e.Number, err})
		}
	}
	return errs
}

// playNextSlot gives one slot its turn. The marks make every slot wait for the others before it has another.
func (l *Layer) playNextSlot() error {
	a := &l.ambience
	first := l.random(len(a.slots))
	for i := range a.slots {
		slot := (first + i) % len(a.slots)
		if a.marked[slot] {
			continue
		}
		a.marked[slot] = true
		if a.marked == [4]bool{true, true, true, true} {
			a.marked = [4]bool{}
		}
		e := a.slots[slot]
		if e == nil || e.Repeat == sample.Forever {
			continue
		}
		if l.IsPlaying(e.Number) {
			return nil
		}
		_, err := l.Play(*e, l.random(127))
		if onlyFaults(err) != nil {
			a.slots[slot] = nil // The sound cannot be read, and is not tried again.
		}
		return onlyFaults(err)
	}
	return nil
}

func (l *Layer) updateRain() error {
	a := &l.ambience
	wasRaining := a.raining
	a.raining = a.storm && l.view.Outdoors && !a.noRain
	if a.raining {
		err := l.playUnlessPlaying(rain)
		a.noRain = err != nil
		return err
	}
	if wasRaining {
		l.Stop(rain.Number)
	}
	return nil
}

// playUnlessPlaying plays an effect at the centre. It fails only if the sound cannot be read.
func (l *Layer) playUnlessPlaying(e Effect) error {
	if l.IsPlaying(e.Number) {
		return nil
	}
	_, err := l.Play(e, sample.PanCentre)
	return onlyFaults(err)
}
