package wav

import "github.com/goail/goail/ail/sound/internal/format"

// mayBeLowAligned reports whether the file has 24-bit samples in 4-byte
// containers and does not say which three bytes they are in. arecord uses the
// low three, and other programs the high three. An extensible fmt chunk always
// means the high three.
func (f *fmtChunk) mayBeLowAligned() bool {
	return f.tag == tagPCM && !f.extensible && f.bits == 24 && f.blockSize == 4*f.channels
}

// isLowAligned reports whether the 24-bit samples in the size bytes at offset
// lie in the low three bytes of their containers.
//
// They do if a lowest byte is not 0. If the lowest bytes are all 0, they do not,
// unless every value also fits in 24 bits: that is 16-bit sound recorded in this
// format, and reading the high bytes would play it 48 dB too quietly.
//
// Of a long file, only evenly spaced windows are examined. If they are all
// silent, the windows next to them are examined, and so on.
func isLowAligned(in *format.Input, offset, size int64) bool {
	const windows, windowSize = 16, 64 << 10
	stride := max(size/windows&^3, windowSize)
	hasSound, exceeds24Bits := false, false
	for first := int64(0); first < stride && !hasSound; first += windowSize {
		for at := first; at < size && !exceeds24Bits; at += stride {
			for b := in.At(offset+at, int(min(size-at, windowSize))); len(b) >= 4; b = b[4:] {
				if b[0] != 0 {
					return true
				}
				value := int32(le.Uint32(b))
				hasSound = hasSound || value != 0
				exceeds24Bits = exceeds24Bits || value<<8>>8 != value
			}
		}
	}
	return hasSound && !exceeds24Bits
}
