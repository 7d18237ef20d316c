package opus

// An Opus packet holds one or more Opus frames, which are stretches of 2.5 to
// 60 ms. They are called parts here, because a frame elsewhere in this module
// is one sample for each channel. The low two bits of a packet's first byte say
// how the parts are stored (RFC 6716, section 3.2).
const (
	onePart = iota
	twoEqualParts
	twoUnequalParts
	countedParts
)

// A packet of countedParts has these fields in its second byte.
const (
	partsDiffer   = 0x80
	hasPadding    = 0x40
	partCountMask = 0x3F
)

// partFrames is the length of a part, indexed by the top five bits of the packet.
var partFrames = [32]int{
	480, 960, 1920, 2880, 480, 960, 1920, 2880, 480, 960, 1920, 2880, // SILK
	480, 960, 480, 960, // hybrid
	120, 240, 480, 960, 120, 240, 480, 960, 120, 240, 480, 960, 120, 240, 480, 960, // CELT
}

// partCount returns the number of parts in a packet, or 0 if it is too short to say.
func partCount(packet []byte) int {
	switch {
	case len(packet) == 0:
		return 0
	case packet[0]&3 == onePart:
		return 1
	case packet[0]&3 != countedParts:
		return 2
	case len(packet) == 1:
		return 0
	}
	return int(packet[1] & partCountMask)
}

// BlockSize returns the frames that a packet decodes to, or 0 if it is invalid.
func (d *opusDecoder) BlockSize(packet []byte) int {
	if parts := partCount(packet); parts > 0 && parts*partFrames[packet[0]>>3] <= maxPacketFrames {
		return parts * partFrames[packet[0]>>3]
	}
	return 0
}

// cutSelfDelimited takes the first packet from packets, and returns it in buffer
// as an ordinary packet. A packet that is followed by others has one extra size
// field, just before its data (RFC 6716, appendix B), which the library does
// not understand. If the packet is invalid, both results are empty.
func cutSelfDelimited(buffer, packets []byte) (packet, rest []byte) {
	parts := partCount(packets)
	if parts == 0 {
		return buffer[:0], nil
	}
	offset := 1
	readByte := func() (value int) {
		if offset < len(packets) {
			value = int(packets[offset])
		}
		offset++
		return value
	}
	readSize := func() int {
		size := readByte()
		if size >= 252 {
			size += 4 * readByte()
		}
		return size
	}

	dataSize := 0
	differ := packets[0]&3 == twoUnequalParts
	if packets[0]&3 == countedParts {
		flags := readByte()
		differ = flags&partsDiffer != 0
		for more := flags&hasPadding != 0; more; {
			padding := readByte()
			dataSize += min(padding, 254)
			more = padding == 255
		}
	}
	for ; differ && parts > 1; parts-- {
		dataSize += readSize()
	}
	headerEnd := offset
	dataSize += parts * readSize() // The extra field is the size of each remaining part.
	if offset+dataSize > len(packets) {
		return buffer[:0], nil
	}
	return append(append(buffer[:0], packets[:headerEnd]...), packets[offset:offset+dataSize]...), packets[offset+dataSize:]
}
