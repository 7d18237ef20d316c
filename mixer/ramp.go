package mixer

import "github.com/goail/goail/mixer/internal/resample"

// gains holds, for each of a source's channels, its gain to the left and to the right.
type gains [2][2]float32

// A ramp moves between two sets of gains in RampFrames.
type ramp struct {
	from, to gains
	left     int // frames to go
}

// current returns the gains of the last frame that was mixed, times level.
func (r *ramp) current(level float32) (now gains) {
	share := float32(r.left) / RampFrames
	for c, to := range r.to {
		for side := range to {
			now[c][side] = level * (to[side] + float32(share*(r.from[c][side]-to[side])))
		}
	}
	return now
}

// add mixes channel c of a source into out. It does not move the ramp on.
func (r *ramp) add(out stereo, channel *resample.Channel, c int, scratch *[2][RampFrames]float32) {
	from, to := r.from[c], r.to[c]
	if n := min(r.left, out.len()); n > 0 {
		values, unused := scratch[0][:n], scratch[1][:n]
		clear(values)
		channel.AddTo(values, unused, 1, 0)
		left, right, share := out.left[:n], out.right[:n], float32(r.left)/RampFrames
		for i, value := range values {
			share -= 1.0 / RampFrames
			left[i] += float32(value * (to[0] + float32(share*(from[0]-to[0]))))
			right[i] += float32(value * (to[1] + float32(share*(from[1]-to[1]))))
		}
		out = out.from(n)
	}
	if to != [2]float32{} {
		channel.AddTo(out.left, out.right, to[0], to[1])
	}
}

// tails holds the fade-outs of voices that have stopped. Each is mixed whole at the call that
// stops it, so that it needs no voice, keeps no source, and is out of reach of later calls.
type tails struct {
	frames  [2][RampFrames]float32
	pending int
}

// open returns the frames for one more tail to be added to.
func (t *tails) open() stereo {
	t.pending = RampFrames
	return stereo{t.frames[0][:], t.frames[1][:]}
}

func (t *tails) addTo(out stereo) {
	pending := stereo{t.frames[0][:t.pending], t.frames[1][:t.pending]}
	n := min(t.pending, out.len())
	for i := range n {
		out.left[i] += pending.left[i]
		out.right[i] += pending.right[i]
	}
	pending.copy(pending.from(n))
	t.pending -= n
	pending.from(t.pending).clear()
}
