package wav

import "github.com/goail/goail/ail/sound/internal/format"

// mayBeLowAligned reports whether the file has 24-bit samples in 4-byte
// containers and does not say which three bytes they are in. arecord uses the
// low three, and other programs the high three. An extensible fmt chunk always
// means the high three.
func (f *fmtChunk) mayBeLowAligned() bool {
	return f.tag == tagPCM && !f.extensible && f.bits == 24 && f.blockSize == 4*f.channels
}

// quietCause is the sound.Info.QuietCause of a file in which findAlignment finds no value that needs the top byte.
// It may also be 16-bit sound in the low bytes, but reading the high ones can never be too loud.
const quietCause = "its header does not say which three bytes of four hold a 24-bit sample, and every lowest byte is 0, " +
	"so the high three are read; if arecord wrote it, it plays 48 dB too quietly: record it as S16_LE or S24_3LE"

// findAlignment examines the samples in the size bytes at offset. They lie in the low
// bytes if any lowest byte is not 0. The second result is quietCause or "".
//
// A long file is examined in passes over evenly spaced windows. The pass that finds
// a value which needs the top byte is the last, so only a quiet file is read to its end.
func findAlignment(in *format.Input, offset, size int64) (isLow bool, quiet string) {
	const windows, windowSize = 16, 64 << 10
	stride := max(size/windows&^3, windowSize)
	quiet = quietCause
	for first := int64(0); first < stride && quiet != ""; first += windowSize {
		for at := first; at < size; at += stride {
			for b := in.At(offset+at, int(min(size-at, windowSize))); len(b) >= 4; b = b[4:] {
				if b[0] != 0 {
					return true, ""
				}
				if b[3] != 0 && b[3] != 0xFF {
					quiet = ""
				}
			}
		}
	}
	return false, quiet
}
