package adpcm

// finalists is how many of the best steps for a header go on to the trellis.
const finalists = 8

// encoder encodes one channel of one block at a time.
type encoder struct {
	Format
	trellis
	coders  []coder // for MS, by predictor
	steps   []int32 // those worth trying in a header
	samples []int16 // a block's worth, padded
	codes   []byte  // for the samples after the header's
}

func newEncoder(f Format) *encoder {
	e := &encoder{Format: f, samples: make([]int16, f.BlockFrames())}
	e.codes = make([]byte, len(e.samples)-f.framesIn(f.headerSize()))
	if f.Codec == MS {
		e.steps = msHeaderDeltas()
		for _, pair := range f.coefficients() {
			e.coders = append(e.coders, newPredictor(pair))
		}
	} else {
		e.steps, e.coders = imaHeaderIndexes(), []coder{imaCoder{}}
	}
	return e
}

// encode writes one channel of pcm, which may be short of a block, into a block of zeros.
func (e *encoder) encode(block []byte, pcm []int16, channel int) {
	frames := len(pcm) / e.Channels
	for i := range frames {
		e.samples[i] = pcm[i*e.Channels+channel]
	}
	clear(e.samples[frames:])

	// The padding is encoded afterwards, so that the sound gives up nothing for it.
	first := len(e.samples) - len(e.codes)
	sound, padding := e.samples[first:max(first, frames)], e.samples[max(first, frames):]
	choice, best := e.choose(state{older: int32(e.samples[0]), last: int32(e.samples[first-1])}, sound)
	e.search(e.codes[len(sound):], padding, e.coders[choice], best.end)

	if e.Codec == MS {
		packMS(block, channel, e.Channels, byte(choice), best.start, e.codes)
	} else {
		packIMA(block, channel, e.Channels, best.start, e.codes)
	}
}

// choose finds the coder, the header's step and the codes for sound, which it leaves in e.codes.
func (e *encoder) choose(header state, sound []int16) (choice int, best result) {
	starts := make([]state, len(e.steps))
	for i, step := range e.steps {
		starts[i] = state{header.last, header.older, step}
	}
	var ranking []result
	for i, c := range e.coders {
		if results := greedy(e.codes, sound, c, starts...); i == 0 || results[0].cost < ranking[0].cost {
			choice, ranking = i, results
		}
	}

	for i := range finalists {
		starts[i] = ranking[i].start
	}
	best = e.search(e.codes, sound, e.coders[choice], starts[:finalists]...)
	if best.cost > ranking[0].cost {
		// On a steady tone, the nearest codes can fall into a better cycle than any that the trellis keeps.
		best = greedy(e.codes, sound, e.coders[choice], starts[0])[0]
	}
	return choice, best
}
