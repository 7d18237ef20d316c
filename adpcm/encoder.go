package adpcm

import "slices"

// headerTrial is the number of samples on which the steps for a block's header are compared.
// Later samples hardly depend on it.
const headerTrial = 64

// A blockEncoder encodes one channel of one block at a time.
type blockEncoder struct {
	format     Format
	searcher   *searcher
	predictors [][2]int16
	candidates []candidate // Every header step with the first predictor, then with the second, and so on.
	finalists  []candidate // The best candidate of each predictor.
	samples    []int16     // A whole block, padded with silence.
	codes      []byte      // The codes of the samples that are not in the header.
}

func newBlockEncoder(f Format) *blockEncoder {
	e := &blockEncoder{format: f, searcher: newSearcher(f.Codec), samples: make([]int16, f.BlockFrames())}
	e.codes = make([]byte, len(e.samples)-f.framesIn(f.headerSize()))
	// A header is tried with every step index of IMA, or with deltas of MS that each grow by two thirds.
	first, last, next := int32(0), int32(imaMaxIndex), func(index int32) int32 { return index + 1 }
	e.predictors = [][2]int16{imaPredictor}
	if f.Codec == MS {
		first, last, next = msMinDelta, msMaxDelta, func(delta int32) int32 { return delta + delta*2/3 }
		e.predictors = f.coefficients()
	}
	for predictor := range e.predictors {
		for step := first; step <= last; step = next(step) {
			e.candidates = append(e.candidates, candidate{predictor: predictor, step: step})
		}
	}
	return e
}

// encode writes one channel of pcm, which may be shorter than a block, into a block of zeros.
func (e *blockEncoder) encode(block []byte, pcm []int16, channel int) {
	channels := e.format.Channels
	frames := len(pcm) / channels
	for i := range frames {
		e.samples[i] = pcm[i*channels+channel]
	}
	clear(e.samples[frames:])

	headerFrames := len(e.samples) - len(e.codes)
	soundEnd := max(headerFrames, frames)
	header := state{older: int32(e.samples[0]), last: int32(e.samples[headerFrames-1])}
	e.searcher.setSamples(e.samples[headerFrames:soundEnd])
	chosen := e.chooseHeader(header)
	header.step = chosen.step
	end := e.searcher.search(e.codes, header, e.predictors[chosen.predictor])

	// The padding has a search of its own, so that the sound gives up no accuracy for it.
	e.searcher.setSamples(e.samples[soundEnd:])
	e.searcher.search(e.codes[soundEnd-headerFrames:], end, e.predictors[chosen.predictor])

	if e.format.Codec == MS {
		packMS(block, channel, channels, byte(chosen.predictor), header, e.codes)
	} else {
		packIMA(block, channel, channels, header, e.codes)
	}
}

// chooseHeader finds the best step for each predictor on the start of the block,
// and then the best predictor on all of it.
func (e *blockEncoder) chooseHeader(header state) candidate {
	e.searcher.measure(e.candidates, header, e.predictors, headerTrial)
	e.finalists = e.finalists[:0]
	for candidates := range slices.Chunk(e.candidates, len(e.candidates)/len(e.predictors)) {
		e.finalists = append(e.finalists, cheapest(candidates))
	}
	if len(e.finalists) > 1 {
		e.searcher.measure(e.finalists, header, e.predictors, len(e.samples))
	}
	return cheapest(e.finalists)
}
