package wav

import (
	"cmp"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

// These are the format tags, with which a fmt chunk names its codec.
const (
	tagPCM        = 1
	tagMS         = 2
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagIMA        = 17
	tagMP3        = 0x55
	tagExtensible = 0xFFFE
)

// guidSuffix is what follows the format tag in the GUID of an extensible fmt chunk.
const guidSuffix = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"

var encodingsByTag = map[uint16][]*pcm.Encoding{
	tagPCM:   {pcm.Unsigned8, pcm.Signed16, pcm.Signed(24, 3), pcm.Signed(32, 4)},
	tagFloat: {pcm.Float32, pcm.Float64},
	tagALaw:  {pcm.ALaw},
	tagMuLaw: {pcm.MuLaw},
}

// unsupportedTags lets an error name the codec.
var unsupportedTags = map[uint16]string{
	0x10: "OKI ADPCM", 0x20: "Yamaha ADPCM", 0x22: "TrueSpeech", 0x31: "GSM 6.10", 0x40: "G.721", 0x45: "G.726",
	0x50: "MP2", 0x69: "Xbox ADPCM", 0x92: "AC-3", 0xFF: "AAC", 0x160: "WMA", 0x161: "WMA",
	0x165: "XMA", 0x166: "XMA", 0x200: "Creative ADPCM", 0x28F: "G.722", 0x2000: "AC-3", 0x2001: "DTS",
	0x566F: "Vorbis", 0x674F: "Vorbis", 0x6771: "Vorbis", 0xF1AC: "FLAC",
}

// A fmtChunk says how the samples are stored.
type fmtChunk struct {
	tag                       uint16
	rate                      int64
	channels, blockSize, bits int
	extensible                bool
	channelMask               uint32
	codecFields               []byte
	isLowAligned              bool
}

func parseFmtChunk(b []byte) (fmtChunk, error) {
	const plainSize, codecFieldsOffset, extensibleSize = 16, 18, 40
	if len(b) < plainSize {
		return fmtChunk{}, format.Malformed("WAV with a fmt chunk of only %d bytes", len(b))
	}
	f := fmtChunk{
		tag: le.Uint16(b), channels: int(le.Uint16(b[2:])), rate: int64(le.Uint32(b[4:])),
		blockSize: int(le.Uint16(b[12:])), bits: int(le.Uint16(b[14:])),
		codecFields: b[min(codecFieldsOffset, len(b)):],
	}
	if f.tag != tagExtensible {
		return f, nil
	}
	if len(b) < extensibleSize {
		return fmtChunk{}, format.Malformed("extensible WAV with a fmt chunk of only %d bytes", len(b))
	}
	if !format.HasText(b, 26, guidSuffix) {
		return fmtChunk{}, format.Unsupported("extensible WAV of the sub-format %x", b[24:extensibleSize])
	}
	f.extensible, f.channelMask, f.tag, f.codecFields = true, le.Uint32(b[20:]), le.Uint16(b[24:]), b[extensibleSize:]
	return f, nil
}

// codec returns the codec that the chunk describes. The caller has checked the
// number of channels.
func (f *fmtChunk) codec() (pcm.Codec, error) {
	encodings := encodingsByTag[f.tag]
	switch {
	case f.tag == tagIMA || f.tag == tagMS:
		return f.adpcmCodec()
	case f.tag == tagMP3:
		return pcm.Codec{}, format.ErrMP3
	case f.isLowAligned:
		return pcm.NewCodec(pcm.Signed(24, 4), f.channels, 0), nil
	case encodings == nil:
		name := cmp.Or(unsupportedTags[f.tag], "an unknown codec")
		return pcm.Codec{}, format.Unsupported("WAV that holds %s (tag %#x)", name, f.tag)
	}
	// A sample may have fewer bits than its container, so the block size decides
	// the width, unless it is impossible.
	width := (f.bits + 7) / 8
	if f.blockSize%f.channels == 0 {
		width = max(width, f.blockSize/f.channels)
	}
	for _, e := range encodings {
		if e.Width == width {
			return pcm.NewCodec(e, f.channels, f.channelMask), nil
		}
	}
	return pcm.Codec{}, format.Unsupported("WAV with %s samples of %d bits", encodings[0].Name, 8*width)
}

func (f *fmtChunk) adpcmCodec() (pcm.Codec, error) {
	if f.bits != 4 {
		return pcm.Codec{}, format.Unsupported("WAV with ADPCM of %d bits, not 4", f.bits)
	}
	blocks := adpcm.Format{Codec: adpcm.IMA, Channels: f.channels, BlockSize: f.blockSize}
	if f.tag == tagMS {
		blocks.Codec, blocks.Coefficients = adpcm.MS, f.coefficients()
	}
	return pcm.NewADPCMCodec(blocks, f.channelMask)
}

// coefficients returns the predictors of MS ADPCM, or nil if the file has none.
func (f *fmtChunk) coefficients() (pairs [][2]int16) {
	if len(f.codecFields) < 4 {
		return nil
	}
	count := min(int(le.Uint16(f.codecFields[2:])), adpcm.MaxCoefficients)
	for b := f.codecFields[4:]; len(b) >= 4 && len(pairs) < count; b = b[4:] {
		pairs = append(pairs, [2]int16{int16(le.Uint16(b)), int16(le.Uint16(b[2:]))})
	}
	return pairs
}
