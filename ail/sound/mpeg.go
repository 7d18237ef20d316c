package sound

import "bytes"

// mpegBitRates gives kbit/s by the index in a frame's header: for MP3 and MP2 in MPEG-1, and for both in MPEG-2.
var mpegBitRates = [3][16]int{
	{1: 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	{1: 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
	{1: 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
}

// mpegFrame returns the format and size of the frame of MPEG audio that b starts with. It
// does not look at the first byte. The size is 0 if there is no such frame.
func mpegFrame(b []byte) (name string, size int) {
	if len(b) < 6 || b[1]&0xE0 != 0xE0 { // the last three sync bits
		return "", 0
	}
	version, layer, padding := b[1]>>3&3, b[1]>>1&3, int(b[2]>>1&1)
	name = [4]string{"AAC", "MP3", "MP2"}[layer]
	rate := [4]int{11025, 12000, 8000}[b[2]>>2&3] * [4]int{1, 0, 2, 4}[version]
	bitRates, frameBytes := mpegBitRates[2], 144000 // A frame's size is this times the bit rate, over the sample rate.
	switch isMPEG1 := version == 3; {
	case name == "AAC" && version >= 2:
		return name, int(b[3]&3)<<11 | int(b[4])<<3 | int(b[5]>>5)
	case name == "" || name == "AAC" || rate == 0 || bitRates[b[2]>>4] == 0:
		return "", 0
	case isMPEG1:
		bitRates = mpegBitRates[layer-1]
	case name == "MP3":
		frameBytes /= 2
	}
	return name, frameBytes*bitRates[b[2]>>4]/rate + padding
}

// mpegStream names the MPEG audio in head, or returns "". Such a stream has no header and may start anywhere,
// and raw samples often look like one frame. So it takes four frames in a row, of one kind.
func mpegStream(head []byte) string {
	const inARow, smallestFrame, compared = 4, 8, 16
	head = bytes.TrimLeft(head, "\x00")
	for start := range len(head) - compared {
		// The game may have overwritten the first byte of the file.
		for at, frames := start, 1; at+compared < len(head) && (at == 0 || head[at] == 0xFF) && head[at+1] == head[start+1]; frames++ {
			name, size := mpegFrame(head[at:])
			// A steady tone can repeat at the distance of a frame. Frames of silence repeat too, so the start of the file is exempt.
			isRepeat := start > 0 && at > start && bytes.Equal(head[at:][:compared], head[start:][:compared])
			if size < smallestFrame || isRepeat {
				break
			}
			if frames == inARow {
				return name
			}
			at += size
		}
	}
	return ""
}
