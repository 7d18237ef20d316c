package hq

// A View is the screen that sounds are placed on.
type View struct {
	// Width and Height are in pixels.
	Width, Height int
	// Outdoors selects the unit of [Position.Distance], and lets it rain.
	Outdoors bool
}

// defaultView is the screen of the original game.
var defaultView = View{Width: 640, Height: 480}

// A Position is where a sound comes from.
type Position struct {
	// X and Y are the sound's place on the screen, in pixels from the top left. They may lie outside it.
	X, Y int
	// Distance is in pixels from the screen's centre indoors, and in world units from the camera outdoors.
	Distance int
}

// The distances that decide a sound's volume.
const (
	indoorSilent  = 700
	outdoorFull   = 5000
	outdoorSilent = 30000
)

// Balance returns the pan and the volume, each from 0 to 127, of a sound at a [Position].
//
// A sound is not heard if it lies more than half a screen beyond the left or right edge, more
// than a screen beyond the top or bottom, or outdoors further than 30,000 away. Its pan and volume
// are then 0. Nothing is heard in a View that is under 4 pixels wide, such as the zero View.
func (v View) Balance(x, y, distance int) (pan, volume int, heard bool) {
	w, h := v.Width, v.Height
	if w < 4 || y < -h || y > 2*h || x < -w/2 || x >= w+w/2 || v.Outdoors && distance > outdoorSilent {
		return 0, 0, false
	}

	// The middle half of the screen takes the middle half of the pans.
	switch left, right := w/4, 3*w/4; {
	case x < left:
		pan = interpolate(0, 32, right-1, x+w/2)
	case x > right:
		pan = interpolate(96, 127, right-1, x-right)
	default:
		pan = interpolate(32, 96, w/2, x-left)
	}

	if v.Outdoors {
		volume = interpolate(127, 0, outdoorSilent-outdoorFull, max(distance, outdoorFull)-outdoorFull)
	} else {
		volume = interpolate(127, 0, indoorSilent, min(max(distance, 0), indoorSilent))
	}
	return clamp(pan), volume, true
}

// place turns an effect down by its distance, and returns its pan.
func (v View) place(e *Effect, at Position) (pan int, heard bool) {
	pan, volume, heard := v.Balance(at.X, at.Y, at.Distance)
	e.Volume = scale(volume, e.Volume)
	return pan, heard
}
