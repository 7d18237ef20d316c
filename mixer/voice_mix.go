package mixer

import (
	"github.com/goail/goail/mixer/internal/kernel"
	"github.com/goail/goail/mixer/internal/resample"
)

// maxCachedSamples is the size, 512 KiB, of the longest loop whose filtered frames are cached.
// They take twice as much.
const maxCachedSamples = 1 << 18

func (v *Voice) newLoopCaches() (caches []resample.LoopCache) {
	period := v.source.loopPeriod()
	if period == 0 || period*v.channels > maxCachedSamples {
		return nil
	}
	for range v.channels {
		caches = append(caches, resample.NewLoopCache(period))
	}
	return caches
}

// mix adds the frames from the voice's position on to out, and returns the position after them.
// The source has frames up to end. The ramp advances, but the voice does not.
func (v *Voice) mix(out stereo, end int64, r *ramp) resample.Position {
	pos := v.pos
	for out.len() > 0 {
		n := v.plan.SpanFrames(out.len())
		// Near the start and the end, the filters read silence or the fade-out, which do not repeat.
		var caches []resample.LoopCache
		if pos.Frame >= FilterReach && pos.After(n, v.plan.Step()).Frame < end-endFade-FilterReach {
			caches = v.loopCaches
		}
		if len(caches) > 0 && caches[0].Holds(&v.plan) {
			n = v.mixCached(out.slice(0, n), pos, r)
		} else {
			v.mixSpan(out.slice(0, n), pos, end, r, caches)
		}
		r.remaining = max(r.remaining-n, 0)
		pos, out = pos.After(n, v.plan.Step()), out.from(n)
	}
	return pos
}

// mixSpan filters the source from pos on and adds it to out. It saves the filtered frames in caches, if there are any.
func (v *Voice) mixSpan(out stereo, pos resample.Position, end int64, r *ramp, caches []resample.LoopCache) {
	m := v.bus.mixer
	from, frames := m.reader.Span(&v.plan, pos, out.len())
	channels := [2][]int16{v.gather(from, frames, end)}
	if v.channels == 2 {
		interleaved := channels[0]
		channels = [2][]int16{m.channels[0][:frames], m.channels[1][:frames]}
		kernel.Split(channels[0], channels[1], interleaved)
	}
	for channel, samples := range channels[:v.channels] {
		m.reader.Load(samples)
		if caches != nil {
			m.reader.Save(&caches[channel])
		}
		m.addChannel(out, r, channel)
	}
}

// mixCached adds the cached frames from pos on to out. It stops where the caches
// wrap around, and returns the number of frames that it added.
func (v *Voice) mixCached(out stereo, pos resample.Position, r *ramp) int {
	m, n := v.bus.mixer, out.len()
	for channel := range v.loopCaches {
		n = m.reader.LoadSaved(&v.loopCaches[channel], &v.plan, pos, n)
		m.addChannel(out.slice(0, n), r, channel)
	}
	return n
}

// gather returns n frames of the source in one slice, with silence before frame 0 and from end on.
// It copies them only if the source does not hold them in one run.
func (v *Voice) gather(from int64, n int, end int64) []int16 {
	all := v.bus.mixer.gathered[:n*v.channels]
	rest := all
	if from < 0 {
		silent := min(int(-from), n) * v.channels
		clear(rest[:silent])
		from, rest = 0, rest[silent:]
	}
	for len(rest) > 0 && from < end {
		run := v.source.framesAt(from)
		if len(rest) == len(all) && len(run) >= len(all) {
			return run[:len(all)]
		}
		copied := copy(rest, run)
		from, rest = from+int64(copied/v.channels), rest[copied:]
	}
	clear(rest)
	return all
}
