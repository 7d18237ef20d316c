package mixer

// sideGains holds the gains from one channel of a source to the two sides of the output.
type sideGains struct{ left, right float32 }

func (g sideGains) swapped() sideGains         { return sideGains{g.right, g.left} }
func (g sideGains) times(by float32) sideGains { return sideGains{g.left * by, g.right * by} }

// toward returns the gains that lie this share of the way to other. Here and elsewhere in
// the package, converting a product to float32 forbids a fused multiply-add, which would
// make the output depend on the processor.
func (g sideGains) toward(other sideGains, share float32) sideGains {
	return sideGains{g.left + float32(share*(other.left-g.left)), g.right + float32(share*(other.right-g.right))}
}

// channelGains holds the gains of both channels of a source. A mono source uses the first.
type channelGains struct{ first, second sideGains }

// A ramp moves linearly between two sets of gains in RampFrames.
type ramp struct {
	from, to  channelGains
	remaining int // The number of frames until it reaches to.
}

// current returns the gains of the last frame that was mixed, times level.
func (r *ramp) current(level float32) channelGains {
	share := float32(r.remaining) / RampFrames
	return channelGains{r.to.first.toward(r.from.first, share).times(level), r.to.second.toward(r.from.second, share).times(level)}
}

// addChannel mixes the channel that the reader has loaded into out, along the ramp.
func (m *Mixer) addChannel(out stereo, r *ramp, channel int) {
	from, to := r.from.first, r.to.first
	if channel == 1 {
		from, to = r.from.second, r.to.second
	}
	if n := min(r.remaining, out.len()); n > 0 {
		unramped := m.unramped.first(n)
		unramped.clear()
		m.reader.AddTo(unramped.left(), unramped.right(), 1, 0)
		left, right, share := out.left()[:n], out.right()[:n], float32(r.remaining)/RampFrames
		for i, value := range unramped.left()[:n] {
			share -= 1.0 / RampFrames
			gain := to.toward(from, share)
			left[i] += float32(value * gain.left)
			right[i] += float32(value * gain.right)
		}
		out = out.from(n)
	}
	if to != (sideGains{}) {
		m.reader.AddTo(out.left(), out.right(), to.left, to.right)
	}
}

// fadeOuts holds the fade-outs of voices that have stopped. A whole fade-out is mixed during the call
// that stops its voice. So the voice and its source are free at once, and later calls cannot change it.
type fadeOuts struct {
	frames  planes
	pending int // The number of frames that have not been added to the output yet.
}

// begin returns the frames that a new fade-out is to be added to.
func (f *fadeOuts) begin() stereo {
	f.pending = RampFrames
	return f.frames.first(RampFrames)
}

// addTo adds the next frames to out, and moves the rest to the front.
func (f *fadeOuts) addTo(out stereo) {
	if f.pending == 0 {
		return
	}
	pending, n := f.frames.first(f.pending), min(f.pending, out.len())
	left, right := out.left(), out.right()
	for i := range n {
		left[i] += f.frames[0][i]
		right[i] += f.frames[1][i]
	}
	pending.copy(pending.from(n))
	f.pending -= n
	pending.from(f.pending).clear()
}
