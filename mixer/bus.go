package mixer

import "slices"

// A Bus is a group of voices with controls that apply to them all.
type Bus struct {
	mixer   *Mixer
	voices  []*Voice // those that play
	gain    float32
	swapped bool
	held    bool
	fade    fade
}

func newBus(m *Mixer) *Bus {
	return &Bus{mixer: m, gain: 1, fade: fade{level: 1, to: 1}}
}

// SetGain scales every voice, by 0 to 1.
func (b *Bus) SetGain(gain float32) {
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.gain = unit(gain)
}

// SetSwapped exchanges left and right, or stops doing so.
func (b *Bus) SetSwapped(swapped bool) {
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.swapped = swapped
}

// SetHeld keeps every voice where it is, those that start meanwhile too, or lets them go on.
func (b *Bus) SetHeld(held bool) {
	b.mixer.mu.Lock()
	defer b.mixer.unlockAndWake()
	b.held = held
	if held {
		for _, v := range b.voices {
			v.trailOff()
		}
	}
}

// Fade scales the bus along a line from one level to another, 0 to 1, that starts now.
// The bus then stays at the last level.
func (b *Bus) Fade(from, to float32, frames int64) {
	b.mixer.mu.Lock()
	defer b.mixer.unlockAndWake()
	b.fade = fade{level: b.fade.level, to: unit(to), left: max(frames, 0)}
	if frames > 0 {
		b.fade.slope = (unit(from) - unit(to)) / float32(frames)
	}
}

func (b *Bus) idle() bool { return (b.held || len(b.voices) == 0) && b.fade.left == 0 }

func (b *Bus) addTo(out stereo) {
	if b.held || !slices.ContainsFunc(b.voices, func(v *Voice) bool { return v.audible }) {
		b.fade.level = b.fade.line() // nothing can click
	}
	switch {
	case b.held || len(b.voices) == 0:
		b.fade.skip(out.len())
	case b.fade.isOpen():
		b.addVoices(out)
	default:
		unfaded := b.mixer.unfaded.first(out.len())
		unfaded.clear()
		b.addVoices(unfaded)
		b.fade.apply(out, unfaded)
	}
}

func (b *Bus) addVoices(out stereo) {
	for _, v := range b.voices {
		v.addTo(out)
	}
	b.voices = slices.DeleteFunc(b.voices, (*Voice).Ended)
}

// A fade is a level that follows a line, but never faster than a ramp.
type fade struct {
	level float32
	to    float32
	slope float32 // what the line is above to, for each frame left
	left  int64
}

func (f *fade) line() float32 { return f.to + float32(f.slope*float32(f.left)) }

func (f *fade) isOpen() bool { return f.left == 0 && f.to == 1 && f.level == 1 }

func (f *fade) skip(frames int) { f.left = max(f.left-int64(frames), 0) }

// apply adds in to out at the fade's level, and moves on.
func (f *fade) apply(out, in stereo) {
	const fastest = 1.0 / RampFrames
	now := *f
	left, right, inRight := out.left(), out.right(), in.right()
	for i, inLeft := range in.left() {
		now.skip(1)
		switch line := now.line(); {
		case line > now.level+fastest:
			now.level += fastest
		case line < now.level-fastest:
			now.level -= fastest
		default:
			now.level = line
		}
		left[i] += float32(inLeft * now.level)
		right[i] += float32(inRight[i] * now.level)
	}
	*f = now
}

// unit clamps x to 0..1, and makes NaN 0.
func unit(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
