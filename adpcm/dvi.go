package adpcm

import "slices"

// DVI is the state of an Intel/DVI stream: IMA codes with no blocks or headers, mono, high nibble
// first. The zero value is the start of a stream. Each call advances the state, so that a stream
// can be handled in pieces. An encoder and a decoder have the same state after the same byte.
type DVI struct {
	Sample int16 // The latest sample.
	Index  uint8 // The step index, from 0 to 88. A larger value counts as 0.
}

// Decode decodes as many bytes of src as fit in dst, two samples each, and returns the
// number of samples. It does not allocate.
func (d *DVI) Decode(dst []int16, src []byte) (samples int) {
	src = src[:min(len(src), len(dst)/2)]
	s := imaState(int32(d.Sample), d.Index)
	for i, codes := range src {
		first := s.nextIMA(codes >> 4)
		s = first.nextIMA(codes)
		dst[2*i], dst[2*i+1] = int16(first.last), int16(s.last)
	}
	d.set(s)
	return 2 * len(src)
}

// Encode encodes as many pairs of samples from src as fit in dst, one byte each, and returns
// the number of samples. An odd last sample is left for the next call. At the end of a stream, pass it twice.
// The search for the best codes sees no further than src, so longer pieces encode a little better.
func (d *DVI) Encode(dst []byte, src []int16) (samples int) {
	const window = 4096 // The most samples in one search. This bounds its memory.
	src = src[:2*min(len(src)/2, len(dst))]
	codes := make([]byte, min(window, len(src)))
	s := newSearcher(IMA)
	for piece := range slices.Chunk(src, window) {
		s.setSamples(piece)
		d.set(s.search(codes, imaState(int32(d.Sample), d.Index), imaPredictor))
		for i := range len(piece) / 2 {
			dst[i] = codes[2*i]<<4 | codes[2*i+1]
		}
		dst = dst[len(piece)/2:]
	}
	return len(src)
}

func (d *DVI) set(s state) { d.Sample, d.Index = int16(s.last), uint8(s.step) }
