package sound

import "errors"

// signatureSize is enough bytes to know any format or tag by.
const signatureSize = 32

// foreign lists what people most often bring that is not read here.
var foreign = []struct {
	offset          int
	signature, name string
}{
	{0, "fLaC", "FLAC"},
	{1, "IFX", "big-endian WAV (RIFX)"},
	{8, "AIF", "AIFF"},
	{8, "8SVX", "Amiga 8SVX"},
	{8, "AVI ", "AVI"},
	{8, "XWMA", "xWMA"},
	{4, "ftyp", "MP4 or M4A"},
	{0, "\x1a\x45\xdf\xa3", "Matroska or WebM"},
	{0, "\x30\x26\xb2\x75", "WMA"},
	{0, "riff\x2e\x91", "Wave64"},
	{0, "caff", "CAF"},
	{0, ".snd", "Sun AU"},
	{0, "wvpk", "WavPack"},
	{0, "MAC ", "Monkey's Audio"},
	{0, "MThd", "MIDI"},
	{0, "PK\x03\x04", "a ZIP archive"},
}

const supported = "only WAV, VOC and Ogg Vorbis are read"

// newDecoder tells the format by its content and reads its headers.
func newDecoder(in *input) (decoder, error) {
	if in.size <= 0 {
		return nil, refuse(ErrMalformed, "it is empty")
	}
	start := skipTags(in, 0)
	head := in.at(start, signatureSize)
	// The game keeps a flag in the first byte of WAV and VOC files.
	switch {
	case holds(head, 8, "WAVE") && holds(head, 1, "IFF"):
		return newWAV(in, start, "WAV")
	case holds(head, 8, "WAVE") && (holds(head, 1, "F64") || holds(head, 1, "W64")):
		return newWAV(in, start, "RF64")
	case holds(head, 1, "reative Voice File"):
		return newVOC(in, start)
	}
	if name := foreignName(head); name != "" {
		return nil, refuse(ErrUnsupported, "it is %s; %s", name, supported)
	}
	// Junk may stand before an Ogg stream, so anything else is searched for one.
	isOgg := holds(head, 0, "OggS")
	dec, err := newOgg(in, start)
	if errors.Is(err, errNoPage) && !isOgg {
		return nil, refuse(ErrMalformed, "it has no header of a sound; %s", supported)
	}
	return dec, err
}

func foreignName(head []byte) string {
	for _, f := range foreign {
		if holds(head, f.offset, f.signature) {
			return f.name
		}
	}
	// MPEG audio has no signature but the sync bits of its first frame, whose
	// third byte is never all ones as it is in padding.
	if len(head) < 3 || head[0] != 0xFF || head[2] == 0xFF {
		return ""
	}
	switch head[1] & 0xE6 {
	case 0xE0:
		return "AAC"
	case 0xE2:
		return "MP3"
	case 0xE4:
		return "MP2"
	}
	return ""
}

// skipTags returns the offset after any ID3v2 and APE tags at offset. A tag
// that claims more than the file holds is not believed.
func skipTags(in *input, offset int64) int64 {
	for {
		size := tagSize(in.at(offset, signatureSize))
		if size == 0 || size > in.size-offset {
			return offset
		}
		offset += size
	}
}

func tagSize(head []byte) int64 {
	const (
		id3Header, id3HasFooter = 10, 0x10
		apeHeader, apeIsHeader  = 32, 0x20
	)
	switch {
	case holds(head, 0, "ID3") && len(head) >= id3Header:
		var size int64
		for _, b := range head[6:id3Header] {
			size = size<<7 | int64(b&0x7F)
		}
		if head[5]&id3HasFooter != 0 {
			size += id3Header
		}
		return id3Header + size
	case holds(head, 0, "APETAGEX") && len(head) >= apeHeader && head[23]&apeIsHeader != 0:
		return apeHeader + int64(le.Uint32(head[12:]))
	}
	return 0
}
