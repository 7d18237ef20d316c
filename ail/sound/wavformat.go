package sound

import (
	"cmp"

	"github.com/goail/goail/adpcm"
)

// Format tags of a fmt chunk.
const (
	tagPCM        = 1
	tagMS         = 2
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagIMA        = 17
	tagExtensible = 0xFFFE
)

// tagGUID is what follows the tag in the sub-format of an extensible header.
const tagGUID = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"

var wavEncodings = map[uint16][]*encoding{
	tagPCM:   {unsigned8, signed16, signed24, signed32},
	tagFloat: {float32LE, float64LE},
	tagALaw:  {aLaw},
	tagMuLaw: {muLaw},
}

var foreignTags = map[uint16]string{
	0x10: "OKI ADPCM", 0x20: "Yamaha ADPCM", 0x22: "TrueSpeech", 0x31: "GSM 6.10", 0x40: "G.721", 0x45: "G.726",
	0x50: "MP2", 0x55: "MP3", 0x69: "Xbox ADPCM", 0x92: "AC-3", 0xFF: "AAC", 0x160: "WMA", 0x161: "WMA",
	0x165: "XMA", 0x166: "XMA", 0x200: "Creative ADPCM", 0x28F: "G.722", 0x2000: "AC-3", 0x2001: "DTS",
	0x566F: "Vorbis", 0x674F: "Vorbis", 0x6771: "Vorbis", 0xF1AC: "FLAC",
}

// A wavFormat holds the fields of a fmt chunk.
type wavFormat struct {
	tag                       uint16
	channels, blockSize, bits int
	mask                      uint32
	extra                     []byte // the codec's own fields
}

func parseFormat(container string, b []byte) (Info, codec, error) {
	const plainSize, extraStart, extensibleSize = 16, 18, 40
	if len(b) < plainSize {
		return Info{}, codec{}, refuse(ErrMalformed, "WAV with a fmt chunk of only %d bytes", len(b))
	}
	f := wavFormat{
		tag: le.Uint16(b), channels: int(le.Uint16(b[2:])),
		blockSize: int(le.Uint16(b[12:])), bits: int(le.Uint16(b[14:])),
		extra: b[min(extraStart, len(b)):],
	}
	if f.tag == tagExtensible {
		if len(b) < extensibleSize {
			return Info{}, codec{}, refuse(ErrMalformed, "extensible WAV with a fmt chunk of only %d bytes", len(b))
		}
		if !holds(b, 26, tagGUID) {
			return Info{}, codec{}, refuse(ErrUnsupported, "extensible WAV of the sub-format %x", b[24:extensibleSize])
		}
		f.mask, f.tag, f.extra = le.Uint32(b[20:]), le.Uint16(b[24:]), b[extensibleSize:]
	}
	info, err := newInfo(container, int64(le.Uint32(b[4:])), f.channels)
	if err != nil {
		return Info{}, codec{}, err
	}
	c, err := f.codec()
	return info, c, err
}

func (f *wavFormat) codec() (codec, error) {
	if f.tag == tagIMA || f.tag == tagMS {
		return f.adpcmCodec()
	}
	encodings := wavEncodings[f.tag]
	if encodings == nil {
		name := cmp.Or(foreignTags[f.tag], "an unknown codec")
		return codec{}, refuse(ErrUnsupported, "WAV that holds %s (tag %#x)", name, f.tag)
	}
	// The container's size decides, unless it cannot be right.
	width := (f.bits + 7) / 8
	if f.blockSize%f.channels == 0 {
		width = max(width, f.blockSize/f.channels)
	}
	for _, e := range encodings {
		if e.width == width {
			return pcmCodec(e, f.channels, f.mask), nil
		}
	}
	return codec{}, refuse(ErrUnsupported, "WAV with %s samples of %d bits", encodings[0].name, 8*width)
}

func (f *wavFormat) adpcmCodec() (codec, error) {
	if f.bits != 4 {
		return codec{}, refuse(ErrUnsupported, "WAV with ADPCM of %d bits, not 4", f.bits)
	}
	format := adpcm.Format{Codec: adpcm.IMA, Channels: f.channels, BlockSize: f.blockSize}
	if f.tag == tagMS {
		format.Codec, format.Coefficients = adpcm.MS, f.coefficients()
	}
	return adpcmCodec(format, f.mask)
}

// coefficients returns the predictors of MS ADPCM, or nil if the file has none.
func (f *wavFormat) coefficients() (pairs [][2]int16) {
	if len(f.extra) < 4 {
		return nil
	}
	count := min(int(le.Uint16(f.extra[2:])), 256) // a block picks one by a byte
	for b := f.extra[4:]; len(b) >= 4 && len(pairs) < count; b = b[4:] {
		pairs = append(pairs, [2]int16{int16(le.Uint16(b)), int16(le.Uint16(b[2:]))})
	}
	return pairs
}
