package hq

import (
	"errors"
	"fmt"
	"math"

	"github.com/goail/goail/ail/sample"
)

// Seconds is a whole number of seconds on the game clock, as the game's data gives it.
type Seconds = int

// A Scene is what the game's data says about the sound of one place.
type Scene struct {
	// View is the screen. A Width and Height of 0 keep the size that the Layer has, at first 640 by 480.
	View View
	// Ambience has the scene's four slots, each nil if it is empty. An effect with Repeat 0 loops
	// for as long as the scene lasts. The others take turns, at random times and pans.
	Ambience [4]*Effect
	// Least is the shortest time between two turns, and a random time below Range is added to it.
	// The first turn comes at once, and is slot 0's. If Least is negative, that is the only one.
	Least, Range Seconds
	// Music is the number of the scene's own music, which is requested softly. It is nil if the scene has none.
	Music *int
}

// ErrRange is the cause in a [SceneError] for a number that its field does not allow.
var ErrRange = errors.New("out of range")

// A SceneError reports one bad value in a [Scene].
type SceneError struct {
	// Field is the value's path in the Scene, such as "Ambience[2].Volume".
	Field string
	Value int
	// Err wraps [ErrRange], or else the reason that the effect with this number cannot be played.
	Err error
}

func (e *SceneError) Error() string {
	return fmt.Sprintf("the scene's %s is %d: %v", e.Field, e.Value, e.Err)
}

func (e *SceneError) Unwrap() error { return e.Err }

// The limits on a Scene's values.
const (
	maxScreenSize = 1 << 16
	maxSeconds    = 24 * 60 * 60
)

// checkRange returns a *SceneError unless value lies within lowest..highest.
func checkRange(field string, value, lowest, highest int) error {
	if value >= lowest && value <= highest {
		return nil
	}
	return &SceneError{field, value, fmt.Errorf("%w, which is %d to %d", ErrRange, lowest, highest)}
}

// EnterScene leaves the current scene, as [Layer.LeaveScene] does, and starts the ambience and the
// music of another. It empties the music queue. In a menu, the ambience waits for the next frame of play.
//
// The error holds a [*SceneError] for each bad value. The scene is entered all the same, without
// the slots, the timer or the screen size that those values belong to. It may also hold an error of [Layer.RequestMusic].
func (l *Layer) EnterScene(scene Scene) error {
	l.LeaveScene()
	timerErr := errors.Join(checkRange("Least", max(scene.Least, 0), 0, maxSeconds), checkRange("Range", scene.Range, 0, maxSeconds))
	l.ambience = ambienceState{
		storm: l.ambience.storm, loopsStopped: true, marked: [4]bool{false, true, true, true},
		timerOn: timerErr == nil, leastSeconds: scene.Least, rangeSeconds: scene.Range,
	}
	errs := []error{l.SetView(scene.View), timerErr}
	for slot, e := range scene.Ambience {
		if e != nil {
			errs = append(errs, l.fillSlot(slot, e.orDefault(1)))
		}
	}
	if !l.menu {
		errs = append(errs, l.startEndlessSlots())
	}
	l.music.queued = nil
	if scene.Music != nil {
		errs = append(errs, onlyFaults(l.RequestMusic(*scene.Music)))
	}
	return errors.Join(errs...)
}

// fillSlot puts an effect in a slot if it is good. It reads the sound, to report a missing one now and not at its turn.
func (l *Layer) fillSlot(slot int, e Effect) error {
	field := fmt.Sprintf("Ambience[%d].", slot)
	err := errors.Join(
		checkRange(field+"Number", e.Number, 0, math.MaxUint16),
		checkRange(field+"Pitch", e.Pitch, 0, math.MaxUint16),
		checkRange(field+"Spread", e.Spread, 0, math.MaxUint16),
		checkRange(field+"Repeat", e.Repeat, 0, math.MaxUint16),
		checkRange(field+"Volume", e.Volume, 0, sample.MaxVolume),
	)
	if err != nil {
		return err
	}
	if _, err = l.assets.Effect(e.Number); err == nil {
		l.ambience.slots[slot] = &e
	}
	return slotError(slot, e, err)
}

// slotError returns the *SceneError for a slot whose sound cannot be played, or nil if err is nil.
func slotError(slot int, e Effect, err error) error {
	if err == nil {
		return nil
	}
	return &SceneError{fmt.Sprintf("Ambience[%d].Number", slot), e.Number, err}
}

// LeaveScene stops the scene's ambience, the rain, and music whose request was forced. It
// switches the escalator off. Other effects and objects' loops go on: see [Layer.StopEffects].
func (l *Layer) LeaveScene() {
	for _, e := range l.ambience.slots {
		if e != nil {
			l.Stop(e.Number)
		}
	}
	l.Stop(rain.Number)
	l.ambience = ambienceState{storm: l.ambience.storm, betweenScenes: true}
	if m := &l.music; m.lastForced && m.lastPiece != "" && m.lastPiece == l.sys.StreamName() {
		l.StopMusic()
	}
}

// View returns the screen that sounds are placed on.
func (l *Layer) View() View { return l.view }

// SetView changes the screen within a scene, for instance when the window is resized. A Width and
// Height of 0 keep the size. So does a bad size, for which the error holds a [*SceneError].
func (l *Layer) SetView(v View) error {
	l.view.Outdoors = v.Outdoors
	if v.Width == 0 && v.Height == 0 {
		return nil
	}
	err := errors.Join(checkRange("View.Width", v.Width, 4, maxScreenSize), checkRange("View.Height", v.Height, 1, maxScreenSize))
	if err == nil {
		l.view = v
	}
	return err
}
