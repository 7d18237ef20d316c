package sound

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// PCM describes interleaved samples that have no header, such as CD audio.
type PCM struct {
	Rate, Channels int
	Bits           int // 8 for unsigned samples, or 16 for signed little-endian samples
}

var encodingsByBits = map[int]*pcm.Encoding{8: pcm.Unsigned8, 16: pcm.Signed16}

// Open streams the samples in the first size bytes of r, as [Open] streams a file.
func (p PCM) Open(r io.ReaderAt, size int64) (Source, error) {
	info, err := format.NewInfo("raw", int64(p.Rate), p.Channels)
	if err != nil {
		return nil, err
	}
	encoding := encodingsByBits[p.Bits]
	if encoding == nil {
		return nil, format.Unsupported("raw samples of %d bits, not 8 or 16", p.Bits)
	}
	in := format.NewInput(r, size)
	return newSource(in, pcm.NewDecoder(in, info, pcm.NewCodec(encoding, p.Channels, 0), 0, in.Size(), 0))
}

// Decode converts as many whole frames as src holds and dst has room for, and
// returns their number. It returns 0 unless p has 8 or 16 bits and 1 or 2
// channels. It does not allocate.
func (p PCM) Decode(dst []int16, src []byte) (frames int) {
	encoding := encodingsByBits[p.Bits]
	if encoding == nil || p.Channels < 1 || p.Channels > 2 {
		return 0
	}
	frames = min(len(dst), len(src)/encoding.Width) / p.Channels
	encoding.Convert(dst[:frames*p.Channels], src)
	return frames
}
