package hq

import (
	"errors"
	"slices"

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
	lastTurn, wait             uint32  // The game clock at the last turn, and the milliseconds from then to the next.

	storm, escalator bool // What SetStorm and SetEscalator were given.
	raining          bool // The last Update kept the rain playing.
	betweenScenes    bool
	unreadable       []int // The effects that have failed in this scene, and are not tried again.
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
	err := l.startEndlessSlots()
	if a.timerOn && now-a.lastTurn >= a.wait { // The difference is right even after the clock wraps.
		if e := a.nextSlot(l.random(len(a.slots))); e != nil && !l.IsPlaying(e.Number) {
			err = errors.Join(err, l.playAmbience(*e, l.random(127)))
		}
		seconds := a.leastSeconds
		if a.rangeSeconds > 0 {
			seconds += l.random(a.rangeSeconds)
		}
		a.timerOn, a.lastTurn, a.wait = a.leastSeconds >= 0, now, uint32(seconds)*1000
	}

	wasRaining := a.raining
	a.raining = a.storm && l.view.Outdoors && !a.betweenScenes
	if a.raining {
		err = errors.Join(err, l.playAmbience(rain, sample.PanCentre))
	} else if wasRaining {
		l.Stop(rain.Number)
	}
	if a.escalator {
		err = errors.Join(err, l.playAmbience(escalator, sample.PanCentre))
	}
	return err
}

// startEndlessSlots starts the scene's loops, if they have been stopped.
func (l *Layer) startEndlessSlots() (errs error) {
	for slot, e := range l.ambience.slots {
		if l.ambience.loopsStopped && e != nil && e.Repeat == sample.Forever {
			errs = errors.Join(errs, slotError(slot, *e, l.playAmbience(*e, sample.PanCentre)))
		}
	}
	l.ambience.loopsStopped = false
	return errs
}

// nextSlot walks round the slots from first, and returns the effect whose turn it is, or nil.
// The marks make every slot wait for the others before it has another turn.
func (a *ambienceState) nextSlot(first int) *Effect {
	for i := range a.slots {
		slot := (first + i) % len(a.slots)
		if a.marked[slot] {
			continue
		}
		a.marked[slot] = true
		if a.marked == [4]bool{true, true, true, true} {
			a.marked = [4]bool{}
		}
		if e := a.slots[slot]; e != nil && e.Repeat != sample.Forever {
			return e
		}
	}
	return nil
}

// playAmbience plays an effect unless it is playing. It fails only if the sound cannot be read, and only once in a scene.
func (l *Layer) playAmbience(e Effect, pan int) error {
	if l.IsPlaying(e.Number) || slices.Contains(l.ambience.unreadable, e.Number) {
		return nil
	}
	_, err := l.Play(e, pan)
	if onlyFaults(err) != nil {
		l.ambience.unreadable = append(l.ambience.unreadable, e.Number)
	}
	return onlyFaults(err)
}
