package sound

import "io"

// PCM describes interleaved samples that have no header, such as CD audio.
type PCM struct {
	Rate, Channels int
	Bits           int // 8, unsigned, or 16, signed
	BigEndian      bool
}

func (p PCM) encoding() *encoding {
	switch {
	case p.Bits == 8:
		return unsigned8
	case p.Bits != 16:
		return nil
	case p.BigEndian:
		return bigEndian16
	}
	return signed16
}

// Open streams the first size bytes of r as [Open] does a file.
func (p PCM) Open(r io.ReaderAt, size int64) (Seeker, error) {
	info, err := newInfo("raw", int64(p.Rate), p.Channels)
	if err != nil {
		return nil, err
	}
	e := p.encoding()
	if e == nil {
		return nil, refuse(ErrUnsupported, "raw samples of %d bits, not 8 or 16", p.Bits)
	}
	in := &input{r: r, size: size}
	return newStream(in, func(in *input) (decoder, error) {
		return newBlockDecoder(in, info, pcmCodec(e, p.Channels, 0), 0, max(size, 0), 0), nil
	})
}

// Decode converts as many whole frames as src holds and dst has room for, and
// returns how many: none unless p has 8 or 16 bits and 1 or 2 channels. It does
// not allocate.
func (p PCM) Decode(dst []int16, src []byte) (frames int) {
	e := p.encoding()
	if e == nil || p.Channels < 1 || p.Channels > 2 {
		return 0
	}
	frames = min(len(dst), len(src)/e.width) / p.Channels
	e.convert(dst[:frames*p.Channels], src)
	return frames
}
