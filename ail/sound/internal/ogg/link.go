package ogg

// A link keeps the count of frames for one stream of a chain. It decides which
// frames at the stream's start and end are not part of the sound.
type link struct {
	stream Stream
	Properties

	previousBlock int   // the block size of the last packet; 0 before the first
	granule       int64 // the granule position after the last packet
	atGranule     bool  // the last packet ended a page that states its granule position
	toSkip        int64 // the frames still to be dropped from the start

	packet audioPacket // the last packet
}

// An audioPacket decodes to a number of frames, of which [from, to) are played.
type audioPacket struct {
	data             []byte
	frames, from, to int
	pastEnd          bool // the packet lies after the end of the stream, and need not be decoded
}

func newLink(stream Stream, properties Properties) link {
	return link{stream: stream, Properties: properties, toSkip: properties.PreSkip}
}

// add counts the next packet, and describes it in l.packet. rest is what remains
// of the page on which it ends.
func (l *link) add(data []byte, block int, rest *page) {
	frames := l.stream.Frames(l.previousBlock, block)
	onLastPage := rest.flags&lastOfStream != 0
	if l.previousBlock == 0 && !onLastPage {
		l.toSkip += l.excessOnFirstPage(block, *rest)
	}
	p := &l.packet
	p.data, p.frames, p.pastEnd = data, frames, false
	p.from, p.to = int(min(l.toSkip, int64(frames))), frames
	l.toSkip -= int64(p.from)
	l.previousBlock = block
	l.granule += int64(frames)
	l.atGranule = rest.granule != noGranule && !rest.hasPacketEnd()

	// An encoder pads the end of the sound to a whole packet, and states the true
	// end in the granule position of the last page.
	mayTrim := onLastPage && (l.atGranule || l.TrimsWholePage && rest.granule != noGranule)
	if mayTrim && rest.granule < l.granule {
		p.to -= int(min(uint64(l.granule-rest.granule), uint64(p.to-p.from)))
		p.pastEnd = p.to == p.from && frames > 0
	}
	if l.atGranule {
		l.granule = rest.granule
	}
}

// excessOnFirstPage returns how many more frames the first page of audio holds
// than its granule position says. That is how a file that was cut without being
// encoded again marks its true start. Like libvorbis, it returns at most one
// packet's frames. block is the size of the first block, and rest is its page.
func (l *link) excessOnFirstPage(block int, rest page) int64 {
	last := int64(l.stream.Frames(0, block))
	total := last
	for len(rest.segments) > 0 {
		data, ends := rest.takePacket()
		if next := l.stream.BlockSize(data); ends && next != 0 {
			last, block = int64(l.stream.Frames(block, next)), next
			total += last
		}
	}
	if rest.granule == noGranule || rest.granule >= total {
		return 0
	}
	return total - max(rest.granule, total-last)
}
