package voc

import (
	"cmp"
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// These are the types of block that matter here. All others are skipped,
// including the ones that ask for a repeat.
const (
	typeEnd          = 0
	typeSound        = 1
	typeContinuation = 2
	typeSilence      = 3
	typeExtended     = 8
	typeNewSound     = 9
)

// These are the codecs that are supported.
const (
	codecUnsigned8 = 0
	codecSigned16  = 4
)

var encodings = map[int]*pcm.Encoding{codecUnsigned8: pcm.Unsigned8, codecSigned16: pcm.Signed16}

const blockHeaderSize = 4

// fieldSizes says how many bytes of fields each type of block starts with.
var fieldSizes = [256]int{typeSound: 2, typeSilence: 3, typeExtended: 4, typeNewSound: 12}

// unsupportedCodecs lets an error name the codec.
var unsupportedCodecs = map[int]string{
	1: "Creative ADPCM", 2: "Creative ADPCM", 3: "Creative ADPCM", 0x200: "Creative ADPCM", 6: "A-law", 7: "µ-law",
}

// A sampleFormat says how the samples of a block are stored.
type sampleFormat struct {
	rate            int64
	channels, codec int
}

// open checks the format and returns its description and its codec.
func (f sampleFormat) open() (format.Info, pcm.Codec, error) {
	info, err := format.NewInfo("VOC", f.rate, f.channels)
	if err == nil && encodings[f.codec] == nil {
		err = format.Unsupported("VOC that holds %s (codec %d)", cmp.Or(unsupportedCodecs[f.codec], "an unknown codec"), f.codec)
	}
	if err != nil {
		return format.Info{}, pcm.Codec{}, err
	}
	codec := pcm.NewCodec(encodings[f.codec], f.channels, 0)
	return codec.Describe(info), codec, nil
}

// A block holds either samples or a length of silence.
type block struct {
	sampleFormat
	offset, size   int64 // of the samples in the file
	isContinuation bool  // its first bytes may complete the last frame of the previous block
	silentFrames   int64
}

// A blockReader reads the block headers of a file in order.
type blockReader struct {
	in       *format.Input
	offset   int64
	current  sampleFormat // the format of the last sound block, which a continuation keeps
	extended sampleFormat // set by an extended block, and overrides the next sound block's format
}

// next returns the next block that holds samples or silence, or io.EOF.
func (r *blockReader) next() (block, error) {
	for {
		head := r.in.At(r.offset, blockHeaderSize+fieldSizes[typeNewSound])
		if len(head) < blockHeaderSize || head[0] == typeEnd {
			return block{}, io.EOF
		}
		blockType, size, fields := head[0], int64(le.Uint32(head)>>8), head[blockHeaderSize:]
		fieldSize := fieldSizes[blockType]
		if len(fields) < fieldSize {
			return block{}, io.EOF
		}
		b := block{offset: r.offset + blockHeaderSize + int64(fieldSize), size: size - int64(fieldSize)}
		r.offset += blockHeaderSize + size
		if b.size < 0 {
			return block{}, format.Malformed("VOC block of type %d with only %d bytes", blockType, size)
		}
		switch blockType {
		case typeSound:
			r.current = cmp.Or(r.extended, sampleFormat{rateOfDivisor(fields[0]), 1, int(fields[1])})
			r.extended = sampleFormat{}
		case typeNewSound:
			r.current = sampleFormat{int64(le.Uint32(fields)), int(fields[5]), newSoundCodec(fields)}
			b.size += r.takeUncountedBytes()
		case typeContinuation:
			if r.current == (sampleFormat{}) {
				continue
			}
			b.isContinuation = true
		case typeSilence:
			return block{sampleFormat: sampleFormat{rateOfDivisor(fields[2]), 1, codecUnsigned8}, silentFrames: int64(le.Uint16(fields)) + 1}, nil
		case typeExtended:
			channels := int(fields[3]) + 1
			r.extended = sampleFormat{256_000_000 / ((65536 - int64(le.Uint16(fields))) * int64(channels)), channels, int(fields[2])}
			continue
		default:
			continue
		}
		b.sampleFormat, b.size = r.current, min(b.size, r.in.Size()-b.offset)
		if b.size > 0 {
			return b, nil
		}
	}
}

func rateOfDivisor(divisor byte) int64 {
	return 1_000_000 / (256 - int64(divisor))
}

// newSoundCodec returns the codec of a block of typeNewSound. Some programs
// write 0 in the codec field for all PCM, so the number of bits is checked too.
func newSoundCodec(fields []byte) int {
	codec := int(le.Uint16(fields[6:]))
	if codec == codecUnsigned8 && fields[4] == 16 {
		return codecSigned16
	}
	return codec
}

// takeUncountedBytes works around SoX, which states a size that is 8 bytes too
// small for a block of typeNewSound. If exactly 8 bytes lie between this block
// and the end marker, and they are not a block, it skips them and returns 8.
func (r *blockReader) takeUncountedBytes() int64 {
	const uncounted = 8
	tail := r.in.At(r.offset, uncounted+2)
	if len(tail) != uncounted+1 || tail[uncounted] != typeEnd {
		return 0
	}
	if isBlock := tail[0] != typeEnd && le.Uint32(tail)>>8 <= uncounted-blockHeaderSize; isBlock {
		return 0
	}
	r.offset += uncounted
	return uncounted
}
