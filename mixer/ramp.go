package mixer

// A pan is one channel's gain to each side.
type pan struct{ left, right float32 }

func (p pan) swapped() pan         { return pan{p.right, p.left} }
func (p pan) times(by float32) pan { return pan{p.left * by, p.right * by} }

// toward returns the pan this share of the way to another.
func (p pan) toward(other pan, share float32) pan {
	return pan{p.left + float32(share*(other.left-p.left)), p.right + float32(share*(other.right-p.right))}
}

// gains holds the pans of a source's channels.
type gains struct{ first, second pan }

// A ramp moves between two sets of gains in RampFrames.
type ramp struct {
	from, to gains
	left     int // frames to go
}

// current returns the gains of the last frame that was mixed, times level.
func (r *ramp) current(level float32) gains {
	share := float32(r.left) / RampFrames
	return gains{r.to.first.toward(r.from.first, share).times(level), r.to.second.toward(r.from.second, share).times(level)}
}

// addChannel mixes what the reader has loaded into out, with this many frames of a ramp left.
func (m *Mixer) addChannel(out stereo, from, to pan, ramping int) {
	if n := min(ramping, out.len()); n > 0 {
		unramped := m.unramped.first(n)
		unramped.clear()
		m.reader.AddTo(unramped.left(), unramped.right(), 1, 0)
		left, right, share := out.left()[:n], out.right()[:n], float32(ramping)/RampFrames
		for i, value := range unramped.left()[:n] {
			share -= 1.0 / RampFrames
			gain := to.toward(from, share)
			left[i] += float32(value * gain.left)
			right[i] += float32(value * gain.right)
		}
		out = out.from(n)
	}
	if to != (pan{}) {
		m.reader.AddTo(out.left(), out.right(), to.left, to.right)
	}
}

// tails holds the fade-outs of voices that have stopped. Each is mixed whole at the call that
// stops it, so that it needs no voice, keeps no source, and is out of reach of later calls.
type tails struct {
	frames  planes
	pending int
}

// open returns the frames for one more tail to be added to.
func (t *tails) open() stereo {
	t.pending = RampFrames
	return t.frames.first(RampFrames)
}

func (t *tails) addTo(out stereo) {
	if t.pending == 0 {
		return
	}
	pending, n := t.frames.first(t.pending), min(t.pending, out.len())
	left, right := out.left(), out.right()
	for i := range n {
		left[i] += t.frames[0][i]
		right[i] += t.frames[1][i]
	}
	pending.copy(pending.from(n))
	t.pending -= n
	pending.from(t.pending).clear()
}
