package sound

import (
	"cmp"
	"io"
)

// Types of VOC block. Others are skipped, repeats included.
const (
	vocEnd          = 0
	vocSound        = 1
	vocContinuation = 2
	vocSilence      = 3
	vocExtended     = 8
	vocNewSound     = 9
)

// vocFieldSizes are the bytes of fields that each type of block starts with.
var vocFieldSizes = [256]int{vocSound: 2, vocSilence: 3, vocExtended: 4, vocNewSound: 12}

var foreignVOCCodecs = map[int]string{
	1: "Creative ADPCM", 2: "Creative ADPCM", 3: "Creative ADPCM", 0x200: "Creative ADPCM", 6: "A-law", 7: "µ-law",
}

const vocBlockHeaderSize = 4

// A vocFormat is how the samples of a block are stored.
type vocFormat struct {
	rate            int64
	channels, codec int
}

// A vocRun is the samples of one block, or a stretch of silence.
type vocRun struct {
	vocFormat
	offset, size int64
	continues    bool // its first bytes may finish a frame of the run before
	silentFrames int64
}

// vocBlocks walks the blocks of a VOC file.
type vocBlocks struct {
	in       *input
	offset   int64
	format   vocFormat // of the last sound block
	extended vocFormat // from a block 8, for the block 1 that follows
}

// next returns the next run that is not empty, or io.EOF.
func (v *vocBlocks) next() (vocRun, error) {
	for {
		head := v.in.at(v.offset, vocBlockHeaderSize+vocFieldSizes[vocNewSound])
		if len(head) < vocBlockHeaderSize || head[0] == vocEnd {
			return vocRun{}, io.EOF
		}
		kind, size, fields := head[0], int64(le.Uint32(head)>>8), head[vocBlockHeaderSize:]
		fieldSize := vocFieldSizes[kind]
		if len(fields) < fieldSize {
			return vocRun{}, io.EOF
		}
		run := vocRun{offset: v.offset + vocBlockHeaderSize + int64(fieldSize), size: size - int64(fieldSize)}
		v.offset += vocBlockHeaderSize + size
		if run.size < 0 {
			return vocRun{}, refuse(ErrMalformed, "VOC block of type %d with only %d bytes", kind, size)
		}
		switch kind {
		case vocSound:
			v.format = cmp.Or(v.extended, vocFormat{divisorRate(fields[0]), 1, int(fields[1])})
			v.extended = vocFormat{}
		case vocNewSound:
			v.format = vocFormat{int64(le.Uint32(fields)), int(fields[5]), newSoundCodec(fields)}
			run.size += v.takeUncounted()
		case vocContinuation:
			if v.format == (vocFormat{}) {
				continue
			}
			run.continues = true
		case vocSilence:
			return vocRun{vocFormat: vocFormat{divisorRate(fields[2]), 1, vocUnsigned8}, silentFrames: int64(le.Uint16(fields)) + 1}, nil
		case vocExtended:
			channels := int(fields[3]) + 1
			v.extended = vocFormat{256_000_000 / ((65536 - int64(le.Uint16(fields))) * int64(channels)), channels, int(fields[2])}
			continue
		default:
			continue
		}
		run.vocFormat, run.size = v.format, min(run.size, v.in.size-run.offset)
		if run.size > 0 {
			return run, nil
		}
	}
}

func divisorRate(divisor byte) int64 {
	return 1_000_000 / (256 - int64(divisor))
}

// The codecs that are read.
const (
	vocUnsigned8 = 0
	vocSigned16  = 4
)

// newSoundCodec returns the codec of a block 9. Some writers leave that field 0
// for all PCM, and tell its width by the bits alone.
func newSoundCodec(fields []byte) int {
	codec := int(le.Uint16(fields[6:]))
	if codec == vocUnsigned8 && fields[4] == 16 {
		return vocSigned16
	}
	return codec
}

// takeUncounted steps over, and counts, the last 8 bytes of samples that sox
// leaves out of the size of a block 9. They would be read as another block.
func (v *vocBlocks) takeUncounted() int64 {
	const uncounted = 8
	if v.in.size-v.offset != uncounted+1 {
		return 0
	}
	tail := v.in.at(v.offset, uncounted+1)
	if len(tail) <= uncounted || tail[uncounted] != vocEnd {
		return 0
	}
	if tail[0] != vocEnd && le.Uint32(tail)>>8 <= uncounted-vocBlockHeaderSize {
		return 0 // a block that fits
	}
	v.offset += uncounted
	return uncounted
}

// open checks the format, and returns how to decode it.
func (f vocFormat) open() (Info, codec, error) {
	info, err := newInfo("VOC", f.rate, f.channels)
	if err != nil {
		return Info{}, codec{}, err
	}
	e := unsigned8
	if f.codec == vocSigned16 {
		e = signed16
	} else if f.codec != vocUnsigned8 {
		name := cmp.Or(foreignVOCCodecs[f.codec], "an unknown codec")
		return Info{}, codec{}, refuse(ErrUnsupported, "VOC that holds %s (codec %d)", name, f.codec)
	}
	c := pcmCodec(e, f.channels, 0)
	return c.describe(info), c, nil
}
