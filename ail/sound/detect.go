package sound

import (
	"bytes"
	"errors"

	"github.com/goail/goail/ail/sound/internal/flac"
	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/ogg"
	"github.com/goail/goail/ail/sound/internal/opus"
	"github.com/goail/goail/ail/sound/internal/voc"
	"github.com/goail/goail/ail/sound/internal/vorbis"
	"github.com/goail/goail/ail/sound/internal/wav"
)

// oggCodecs lists what an Ogg file may hold.
var oggCodecs = []ogg.Codec{vorbis.Codec, opus.Codec}

const whatIsSupported = "only WAV, VOC, FLAC, Ogg Vorbis and Ogg Opus are read"

// HeadSize is how many bytes are looked at to recognise a format. It allows for
// the zeros that some programs put before the sound.
const HeadSize = 8192

// Recognises reports whether a file that starts with head is in a format that this package
// either reads or refuses by name. It tells such a file from raw samples.
func Recognises(head []byte) bool {
	return format.StartsWithTag(head) || wav.Matches(head) || voc.Matches(head) || flac.Matches(head) || ogg.Matches(head) ||
		unsupportedFormat(head) != ""
}

// newDecoder recognises the format of a file and reads its headers.
func newDecoder(in *format.Input) (format.Decoder, error) {
	if in.Size() == 0 {
		return nil, format.Malformed("it is empty")
	}
	start := in.SkipTags(0)
	head := in.At(start, HeadSize)
	if start > 0 {
		// Some taggers leave their padding out of the size that they state for the tag.
		start += int64(len(head) - len(bytes.TrimLeft(head, "\x00")))
		head = in.At(start, HeadSize)
	}
	// No format is recognised by the very first byte, because the game keeps a flag there.
	switch {
	case wav.Matches(head):
		return wav.Open(in, start)
	case voc.Matches(head):
		return voc.Open(in, start)
	case flac.Matches(head):
		return flac.Open(in, start)
	case ogg.Matches(head):
		return ogg.Open(in, start, oggCodecs)
	}
	name := unsupportedFormat(head)
	if first := bytes.TrimLeft(head, "\x00"); name == "" && bytes.HasPrefix(first, []byte{0xFF}) {
		name, _ = mpegFrame(first) // The file is not raw samples, so one frame is enough.
	}
	if name == "MP3" {
		return nil, ErrMP3
	} else if name != "" {
		return nil, format.Unsupported("it is %s; %s", name, whatIsSupported)
	}
	// Junk may precede the first page of an Ogg file, so every remaining file has to be searched for one.
	decoder, err := ogg.Open(in, start, oggCodecs)
	if errors.Is(err, ogg.ErrNoPage) {
		return nil, format.Malformed("it has no header of a sound; %s", whatIsSupported)
	}
	return decoder, err
}

// unsupportedSignatures lets an error name the formats that people most often
// try. The first byte of a file is left out of them.
var unsupportedSignatures = []struct {
	offset          int
	signature, name string
}{
	{1, "IFX", "big-endian WAV (RIFX)"},
	{8, "AIF", "AIFF"},
	{8, "8SVX", "Amiga 8SVX"},
	{8, "AVI ", "AVI"},
	{8, "XWMA", "xWMA"},
	{4, "ftyp", "MP4 or M4A"},
	{1, "\x45\xdf\xa3", "Matroska or WebM"},
	{1, "\x26\xb2\x75", "WMA"},
	{1, "iff\x2e\x91", "Wave64"},
	{1, "aff\x00", "CAF"},
	{1, "snd\x00", "Sun AU"},
	{1, "vpk", "WavPack"},
	{1, "AC ", "Monkey's Audio"},
	{1, "Thd", "MIDI"},
	{1, "K\x03\x04", "a ZIP archive"},
}

// unsupportedFormat names the format of a file that starts with head, or returns "".
func unsupportedFormat(head []byte) string {
	for _, f := range unsupportedSignatures {
		if format.HasText(head, f.offset, f.signature) {
			return f.name
		}
	}
	// A FLAC block may start with the same two bytes as a frame of AAC, but its header has a checksum.
	name := mpegStream(head)
	if name == "" && flac.StartsWithBlock(head) {
		return "a FLAC stream without its header"
	}
	return name
}
