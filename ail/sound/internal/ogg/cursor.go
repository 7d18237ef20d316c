package ogg

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// Setting up a link takes milliseconds, so a small file with thousands of empty
// links could stall its caller. A file may have maxEmptyLinks links, and one more
// for every framesPerLink frames that it has given.
const maxEmptyLinks, framesPerLink = 16, 256

// A cursor steps through the audio packets of a file and counts their frames.
// Copying a cursor between two pages saves its position.
type cursor struct {
	packets packetReader
	info    format.Info // of the first link
	link    link
	links   int64 // the number of links started so far
	frames  int64 // the number of frames given so far
}

// next moves to the next audio packet, which is then c.link.packet, or returns
// io.EOF. Once any frames have been given, a link that cannot be played counts
// as the end of the file.
func (c *cursor) next() error {
	for {
		data, startsLink, err := c.packets.next()
		if err != nil {
			return err
		}
		if startsLink {
			err = c.startLink(data)
		} else if block := c.link.stream.BlockSize(data); block == 0 {
			err = c.link.stream.ReadHeader(data)
		} else {
			c.link.add(data, block, &c.packets.page)
			c.frames += int64(c.link.packet.to - c.link.packet.from)
			return nil
		}
		if err != nil && c.frames > 0 {
			return io.EOF
		} else if err != nil {
			return err
		}
	}
}

// startLink returns io.EOF for a link whose rate or channel count differs from the first one's.
func (c *cursor) startLink(firstPacket []byte) error {
	c.links++
	if c.links > maxEmptyLinks+c.frames/framesPerLink {
		return format.TooLarge("Ogg with a chain of over %d links that hold next to nothing", maxEmptyLinks)
	}
	stream, properties, err := c.packets.codec.NewStream(firstPacket)
	if err != nil {
		return err
	}
	if c.links == 1 {
		c.info = properties.Info
	}
	if properties.Info.Rate != c.info.Rate || properties.Info.Channels != c.info.Channels {
		return io.EOF
	}
	c.link = newLink(stream, properties)
	return nil
}

// bisect jumps ahead within the current link, to shortly before frame. The
// cursor must be at a granule position.
func (c *cursor) bisect(frame int64) error {
	current := c.packets.page
	granuleOfFrame0 := current.granule - c.frames
	largestPage := current.size
	probe := func(offset int64, earlier format.Landmark) (format.Landmark, bool) {
		pages := c.packets.pages
		pages.offset = offset
		for {
			p, err := pages.next(offset + 2*format.ProbeSize)
			if err != nil {
				return format.Landmark{}, false
			}
			if p.flags&continuesPacket != 0 {
				p.takePacket() // A packet that began on an earlier page is of no use.
			}
			if p.serial != current.serial || !p.hasPacketEnd() || p.granule == noGranule || p.flags&(firstOfStream|lastOfStream) != 0 {
				continue
			}
			// A file joined to itself has two links with one serial number. Too few
			// pages for the distance show that this page is in a later link.
			largestPage = max(largestPage, p.size)
			found := format.Landmark{Offset: p.offset, Frame: p.granule - granuleOfFrame0, Number: int64(p.sequence)}
			return found, found.Offset-earlier.Offset <= 2*largestPage*(found.Number-earlier.Number)
		}
	}
	from := format.Landmark{Offset: current.offset, Frame: c.frames, Number: int64(current.sequence)}
	found := c.packets.pages.in.Bisect(from, frame, probe)

	// The page is read again even if it is the current one, because the probes
	// have invalidated its bytes. Its last packet tells the size of the block
	// before the next, and its granule position tells the frame.
	c.packets.moveTo(found.Offset)
	c.link.atGranule = false
	for !c.link.atGranule {
		if err := c.next(); err != nil {
			return err
		}
	}
	c.frames = c.link.granule - granuleOfFrame0
	return nil
}
