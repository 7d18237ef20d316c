package mixer

import (
	"slices"
	"sync/atomic"

	"github.com/goail/goail/mixer/internal/resample"
)

// restartDelay is the fewest output frames that a resampled voice waits when its source, having run dry, gets
// frames again. The filters look ahead, so without it frames that arrive just in time would have seams.
const restartDelay = 48

// A Voice plays one source from its start to its end.
type Voice struct {
	bus            *Bus
	source         Source
	rate, channels int
	ended          atomic.Bool
	played         atomic.Int64 // See Position.

	// The mixer's lock guards the rest.
	gain       sideGains
	pos        resample.Position
	plan       resample.Plan
	ramp       ramp
	started    bool                 // The voice has been heard, so it resumes with a ramp.
	audible    bool                 // It was heard in the last frame, so it stops with a ramp.
	delay      int                  // The output frames that it still waits after running dry.
	loopCaches []resample.LoopCache // One for each channel if the source is a short loop, and otherwise none.
}

// NewVoice returns a paused voice at full gain and normal speed. A source can serve only one voice.
func (b *Bus) NewVoice(source Source) *Voice {
	v := &Voice{bus: b, source: source, gain: sideGains{1, 1}}
	v.rate, v.channels = source.format()
	b.mixer.mu.Lock()
	v.setSpeed(1)
	resampler := b.mixer.resampler
	b.mixer.mu.Unlock()
	// An empty Buffer may yet be filled before its first chunk, but a Queue's frames come just in time.
	if queue, ok := source.(*Queue); ok && queue.Len() == 0 {
		v.markStarved()
	}
	if resampler != Linear {
		v.loopCaches = v.newLoopCaches()
	}
	return v
}

// Play starts the voice, or resumes it where it was paused.
func (v *Voice) Play() {
	m := v.bus.mixer
	m.mu.Lock()
	if !v.Ended() && !slices.Contains(v.bus.voices, v) {
		v.bus.voices = append(v.bus.voices, v)
	}
	m.mu.Unlock()
	m.notifyWake()
}

// Pause holds the voice at its position, while its sound fades out.
// The mixer keeps no reference to a paused voice, so this also serves to stop one.
func (v *Voice) Pause() {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	if i := slices.Index(v.bus.voices, v); i >= 0 {
		v.bus.voices = slices.Delete(v.bus.voices, i, i+1)
		v.mixFadeOut()
	}
}

// SetGain sets the gain of each side, from 0 to 1. For a stereo source that is its balance.
func (v *Voice) SetGain(left, right float32) {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	v.gain = sideGains{clampGain(left), clampGain(right)}
}

// SetSpeed sets the speed, and with it the pitch: 2 is an octave up. The speed is limited
// to 64 source frames for each output frame.
func (v *Voice) SetSpeed(speed float64) {
	v.bus.mixer.mu.Lock()
	defer v.bus.mixer.mu.Unlock()
	v.setSpeed(speed)
}

func (v *Voice) setSpeed(speed float64) {
	step := resample.NewStep(speed * float64(v.rate) / Rate)
	// On whole frames at the output's rate, linear interpolation is an exact copy.
	isCopy := step == resample.Unity && v.pos.Fraction == 0
	v.plan = resample.NewPlan(step, isCopy || v.bus.mixer.resampler == Linear)
}

// Ended reports whether the source's last frame has been mixed. It takes no lock.
func (v *Voice) Ended() bool { return v.ended.Load() }

// Position returns how many source frames have been played, counting every repeat. It takes no lock.
func (v *Voice) Position() int64 { return v.played.Load() }

// addTo mixes the voice's next frames into out, and advances it.
func (v *Voice) addTo(out stereo) {
	end, final := v.source.extent()
	if v.delay > 0 && v.pos.Frame < end {
		passed := min(v.delay, out.len())
		v.delay, out = v.delay-passed, out.from(passed)
	}
	n := v.pos.StepsBefore(end, out.len(), v.plan.Step())
	if n > 0 {
		v.updateRamp()
		v.pos = v.mix(out.slice(0, n), end, &v.ramp)
		v.source.release(v.pos.Frame)
		v.played.Store(min(v.pos.Frame, end))
	}
	if final && v.pos.Frame >= end {
		v.ended.Store(true)
	} else if n < out.len() {
		v.markStarved()
	}
}

// markStarved is called when the source has no frames yet. Those that come next count as a new
// start, so that no ramp softens their attack.
func (v *Voice) markStarved() {
	v.started, v.audible = false, false
	if v.plan.Step() != resample.Unity {
		// At low rates the filters look further ahead than restartDelay.
		v.delay = int(min(max(v.plan.LookAhead(), restartDelay), ChunkFrames))
	}
}

// updateRamp starts a ramp if the gains have changed since the last frame was mixed.
func (v *Voice) updateRamp() {
	target := channelGains{first: v.gain.times(v.bus.gain)}
	if v.channels == 2 {
		target = channelGains{sideGains{left: target.first.left}, sideGains{right: target.first.right}}
	}
	if v.bus.swapped {
		target = channelGains{target.first.swapped(), target.second.swapped()}
	}
	switch {
	case !v.started:
		v.ramp = ramp{to: target}
	case !v.audible:
		v.ramp = ramp{to: target, remaining: RampFrames}
	case target != v.ramp.to:
		v.ramp = ramp{from: v.ramp.current(1), to: target, remaining: RampFrames}
	}
	v.started, v.audible = true, true
}

// mixFadeOut mixes the voice's next frames, fading out, into the mixer's fadeOuts. The position does not move.
func (v *Voice) mixFadeOut() {
	if !v.audible {
		return
	}
	v.audible = false
	end, _ := v.source.extent()
	n := v.pos.StepsBefore(end, RampFrames, v.plan.Step())
	fadeOut := ramp{from: v.ramp.current(v.bus.fade.level), remaining: RampFrames}
	v.mix(v.bus.mixer.fadeOuts.begin().slice(0, n), end, &fadeOut)
}
