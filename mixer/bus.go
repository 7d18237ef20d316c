package mixer

import "slices"

// A Bus is a group of voices, with controls that apply to them all.
type Bus struct {
	mixer *Mixer

	// The mixer's lock guards the rest.
	voices  []*Voice // The voices that are playing.
	gain    float32
	swapped bool
	held    bool
	fade    fade
}

func newBus(m *Mixer) *Bus {
	return &Bus{mixer: m, gain: 1, fade: fade{level: 1, to: 1}}
}

// SetGain sets a gain, from 0 to 1, by which every voice is multiplied.
func (b *Bus) SetGain(gain float32) {
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.gain = clampGain(gain)
}

// SetSwapped sets whether the left and right sides are exchanged.
func (b *Bus) SetSwapped(swapped bool) {
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.swapped = swapped
}

// SetHeld pauses or resumes the whole bus. Voices that are started on a held bus wait too.
func (b *Bus) SetHeld(held bool) {
	defer b.mixer.notifyWake()
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.held = held
	if held {
		for _, v := range b.voices {
			v.mixFadeOut()
		}
	}
}

// Fade moves the level of the bus linearly between two values from 0 to 1, over a number
// of frames that starts now. The bus then stays at the last level.
func (b *Bus) Fade(from, to float32, frames int64) {
	defer b.mixer.notifyWake()
	b.mixer.mu.Lock()
	defer b.mixer.mu.Unlock()
	b.fade = fade{level: b.fade.level, to: clampGain(to), remaining: max(frames, 0)}
	if frames > 0 {
		b.fade.slope = (clampGain(from) - clampGain(to)) / float32(frames)
	}
}

func (b *Bus) idle() bool { return (b.held || len(b.voices) == 0) && b.fade.remaining == 0 }

func (b *Bus) addTo(out stereo) {
	if b.held || !slices.ContainsFunc(b.voices, func(v *Voice) bool { return v.audible }) {
		b.fade.level = b.fade.targetLevel() // Nothing is heard, so the level may jump.
	}
	switch {
	case b.held || len(b.voices) == 0:
		b.fade.skip(out.len())
	case b.fade.isFullLevel():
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

// A fade is a level that follows a line. Where the line jumps, the level follows at the speed of a ramp.
type fade struct {
	level     float32
	to        float32
	slope     float32 // How far the line is above to, for each remaining frame.
	remaining int64   // The number of frames until the line reaches to.
}

// targetLevel returns the level that the line has now.
func (f *fade) targetLevel() float32 { return f.to + float32(f.slope*float32(f.remaining)) }

func (f *fade) isFullLevel() bool { return f.remaining == 0 && f.to == 1 && f.level == 1 }

func (f *fade) skip(frames int) { f.remaining = max(f.remaining-int64(frames), 0) }

// apply adds in to out at the fade's level, and advances the fade.
func (f *fade) apply(out, in stereo) {
	const fastest = 1.0 / RampFrames
	now := *f // A copy stays in registers.
	left, right, inRight := out.left(), out.right(), in.right()
	for i, inLeft := range in.left() {
		now.skip(1)
		switch line := now.targetLevel(); {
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

// clampGain limits x to the range from 0 to 1. NaN becomes 0.
func clampGain(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
