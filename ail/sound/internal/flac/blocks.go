package flac

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A block is a stretch of audio that can be decoded on its own.
type block struct {
	frames int
	data   []byte
	// firstFrame is where its header says that it starts, or -1 if no header follows it. The following header shows
	// that this one is not a coincidence among the samples, and whether its number counts blocks or frames.
	firstFrame int64
}

// A blockReader finds the blocks of a file among junk and damage. Copying it
// saves its position.
type blockReader struct {
	in      *format.Input
	stream  streamInfo
	library *library
	offset  int64
	// wasted goes up by the bytes that are searched in vain, and down by the bytes of
	// each good block. Reading ends when it passes MaxJunk, so damage cannot cause a long stall.
	wasted int64
}

// next returns the next block, which is valid until the next call, or io.EOF.
//
// A block does not state its size. It ends where the header with the following
// number starts. If there is no such header, as after the last block, the block
// is decoded to find its end, and is dropped if that fails.
func (r *blockReader) next() (block, error) {
	for {
		h, ok := r.findHeader()
		if !ok {
			return block{}, io.EOF
		}
		// Encoders store a block uncompressed rather than let it grow, so twice the uncompressed size is plenty.
		data := r.in.At(r.offset, 2*h.frames*r.stream.channels*r.stream.sampleWidth()+1024)
		size, firstFrame := r.findSuccessor(data, h)
		if size < 0 {
			samples, used, err := r.library.decode(data, h.frames)
			size, r.wasted = used, r.wasted+int64(len(data))
			if err != nil {
				r.offset++
				r.wasted += int64(len(samples))
				continue
			}
		}
		r.offset += int64(size)
		r.wasted = max(r.wasted-int64(size), 0)
		return block{h.frames, data[:size], firstFrame}, nil
	}
}

// findHeader moves to the next header.
func (r *blockReader) findHeader() (header, bool) {
	const stride = 1024
	for r.wasted <= format.MaxJunk && r.offset < r.in.Size() {
		h, i := r.stream.findHeader(r.in.At(r.offset, stride+maxHeaderSize), 0)
		if i >= 0 {
			r.offset += int64(i)
			return h, true
		}
		r.offset += stride
		r.wasted += stride
	}
	return header{}, false
}

// findSuccessor returns the index of the header that follows h, with which data starts, and
// the first frame of h's block. Both are -1 if there is no such header.
func (r *blockReader) findSuccessor(data []byte, h header) (index int, firstFrame int64) {
	for {
		var next header
		switch next, index = r.stream.findHeader(data, index+1); {
		case index < 0:
			return -1, -1
		case next.number == h.number+1:
			return index, h.number * int64(h.frames)
		case next.number == h.number+int64(h.frames):
			return index, h.number
		}
	}
}

// bisect moves from the first block to a block shortly before frame, and
// returns the first frame of that block.
func (r *blockReader) bisect(frame int64) int64 {
	landmarkAfter := func(offset int64, _ format.Landmark) (format.Landmark, bool) {
		probe := *r
		probe.offset, probe.wasted = offset, format.MaxJunk-8*format.ProbeSize // This makes it give up early.
		b, err := probe.next()
		return format.Landmark{Offset: probe.offset - int64(len(b.data)), Frame: b.firstFrame}, err == nil && b.firstFrame >= 0
	}
	// The first block's number need not be 0, if the file was cut from a longer one.
	first, ok := landmarkAfter(r.offset, format.Landmark{})
	if !ok || first.Offset != r.offset {
		return 0
	}
	found := r.in.Bisect(first, first.Frame+frame, landmarkAfter)
	r.offset = found.Offset
	return found.Frame - first.Frame
}
