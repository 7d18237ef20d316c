package mixer

import (
	"slices"
	"sync/atomic"

	"github.com/goail/goail/mixer/internal/kernel"
	"github.com/goail/goail/mixer/internal/resample"
)

// leadIn is the output frames that a resampled voice lets pass when a dry queue gets frames
// again. The filters look ahead, so without it frames that come just in time would have seams.
const leadIn = 48

// A Voice plays one source, once through.
type Voice struct {
	bus            *Bus
	source         Source
	rate, channels int
	ended          atomic.Bool

	// The mixer's lock guards the rest.
	gain    pan
	pos     resample.Position
	plan    resample.Plan
	ramp    ramp
	begun   bool // it has been heard, so it comes back with a ramp
	audible bool // it was heard in the last frame, so it leaves with one
	wait    int  // frames of leadIn still to pass
}

// NewVoice returns a paused voice at full gain and normal speed. A source serves one voice.
func (b *Bus) NewVoice(source Source) *Voice {
	v := &Voice{bus: b, source: source, gain: pan{1, 1}}
	v.rate, v.channels = source.format()
	v.setSpeed(1)
	if frames, _ := source.extent(); frames == 0 {
		v.runDry()
	}
	return v
}

// Play starts the voice, or lets it go on from where it was paused.
func (v *Voice) Play() {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.unlockAndWake()
	if !v.Ended() && !slices.Contains(v.bus.voices, v) {
		v.bus.voices = append(v.bus.voices, v)
	}
}

// Pause holds the voice at its position while what was sounding fades out.
// The mixer keeps nothing of a paused voice, so to stop one is to pause and forget it.
func (v *Voice) Pause() {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	if i := slices.Index(v.bus.voices, v); i >= 0 {
		v.bus.voices = slices.Delete(v.bus.voices, i, i+1)
		v.trailOff()
	}
}

// SetGain sets the gain of each side, 0 to 1. For a stereo source that is its balance.
func (v *Voice) SetGain(left, right float32) {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	v.gain = pan{unit(left), unit(right)}
}

// SetSpeed sets the speed, and with it the pitch: 2 is an octave up. It is held
// to at most 64 source frames for each output frame.
func (v *Voice) SetSpeed(speed float64) {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	v.setSpeed(speed)
}

func (v *Voice) setSpeed(speed float64) {
	step := resample.NewStep(speed * float64(v.rate) / Rate)
	exact := step == resample.Unity && v.pos.Fraction == 0
	v.plan = resample.NewPlan(step, exact || v.bus.mixer.resampler == Linear)
}

// Ended reports whether the source's last frame has been mixed. It takes no lock.
func (v *Voice) Ended() bool { return v.ended.Load() }

// Position returns how many source frames have been played, counting every repeat.
func (v *Voice) Position() int64 {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	frames, _ := v.source.extent()
	return min(v.pos.Frame, frames)
}

func (v *Voice) addTo(out stereo) {
	frames, final := v.source.extent()
	if v.wait > 0 && v.pos.Frame < frames {
		passed := min(v.wait, out.len())
		v.wait, out = v.wait-passed, out.from(passed)
	}
	n := v.pos.StepsBefore(frames, out.len(), v.plan.Step())
	if n > 0 {
		v.aim()
		v.pos = v.mix(out.slice(0, n), frames, &v.ramp)
		v.source.release(v.pos.Frame)
	}
	if final && v.pos.Frame >= frames {
		v.ended.Store(true)
	} else if n < out.len() {
		v.runDry()
	}
}

// runDry makes the next frames a fresh start, so that nothing of them is lost in a ramp.
func (v *Voice) runDry() {
	v.begun, v.audible = false, false
	if v.plan.Step() != resample.Unity {
		v.wait = leadIn
	}
}

// aim starts a ramp if the gains have changed since the last frame.
func (v *Voice) aim() {
	target := gains{first: v.gain.times(v.bus.gain)}
	if v.channels == 2 {
		target = gains{pan{left: target.first.left}, pan{right: target.first.right}}
	}
	if v.bus.swapped {
		target = gains{target.first.swapped(), target.second.swapped()}
	}
	switch {
	case !v.begun:
		v.ramp = ramp{to: target}
	case !v.audible:
		v.ramp = ramp{to: target, left: RampFrames}
	case target != v.ramp.to:
		v.ramp = ramp{from: v.ramp.current(1), to: target, left: RampFrames}
	}
	v.begun, v.audible = true, true
}

// trailOff previews the next frames, fading out, without moving the position.
func (v *Voice) trailOff() {
	if !v.audible {
		return
	}
	v.audible = false
	frames, _ := v.source.extent()
	n := v.pos.StepsBefore(frames, RampFrames, v.plan.Step())
	fadeOut := ramp{from: v.ramp.current(v.bus.fade.level), left: RampFrames}
	v.mix(v.bus.mixer.tails.open().slice(0, n), frames, &fadeOut)
}

// mix adds the frames from the voice's position on to out, and returns the position after them.
func (v *Voice) mix(out stereo, frames int64, r *ramp) resample.Position {
	m, pos := v.bus.mixer, v.pos
	for out.len() > 0 {
		n := v.plan.Longest(out.len())
		from, span := m.reader.Span(&v.plan, pos, n)
		first := v.gather(from, span, frames)
		if v.channels == 2 {
			interleaved, second := first, m.channels[1][:span]
			first = m.channels[0][:span]
			kernel.Split(first, second, interleaved)
			m.reader.Load(second)
			m.addChannel(out.slice(0, n), r.from.second, r.to.second, r.left)
		}
		m.reader.Load(first)
		m.addChannel(out.slice(0, n), r.from.first, r.to.first, r.left)
		r.left = max(r.left-n, 0)
		pos, out = pos.After(n, v.plan.Step()), out.from(n)
	}
	return pos
}

// gather returns n frames of the source in one piece, with silence before frame 0 and from end on.
func (v *Voice) gather(from int64, n int, end int64) []int16 {
	all := v.bus.mixer.gathered[:n*v.channels]
	rest := all
	if from < 0 {
		silent := min(int(-from), n) * v.channels
		clear(rest[:silent])
		from, rest = 0, rest[silent:]
	}
	for len(rest) > 0 && from < end {
		run := v.source.run(from)
		if len(rest) == len(all) && len(run) >= len(all) {
			return run[:len(all)]
		}
		copied := copy(rest, run)
		from, rest = from+int64(copied>>(v.channels-1)), rest[copied:]
	}
	clear(rest)
	return all
}
