package flac

import (
	"io"

	"github.com/goail/goail/ail/sound/internal/format"
)

// A block is a stretch of audio that can be decoded on its own.
type block struct {
	header
	data []byte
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
		h, ok := r.findHeader(r.in.Size())
		if !ok {
			return block{}, io.EOF
		}
		data := r.readAhead(h)
		_, size := r.findSuccessor(data, h)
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
		return block{h, data[:size]}, nil
	}
}

// findHeader moves to the next header, and gives up at about the offset limit.
func (r *blockReader) findHeader(limit int64) (header, bool) {
	const stride = 1024
	for r.wasted <= format.MaxJunk && r.offset < min(limit, r.in.Size()) {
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

// readAhead returns enough bytes to hold the block that starts with h, and the
// next header. Encoders store a block uncompressed rather than let it grow, so
// twice the uncompressed size is plenty.
func (r *blockReader) readAhead(h header) []byte {
	return r.in.At(r.offset, 2*h.frames*r.stream.channels*r.stream.sampleWidth()+1024)
}

// findSuccessor returns the header that follows h, with which data starts, and
// its index. It returns an index of -1 if there is none.
func (r *blockReader) findSuccessor(data []byte, h header) (header, int) {
	for i := 0; ; {
		var next header
		next, i = r.stream.findHeader(data, i+1)
		if i < 0 || next.follows(h) {
			return next, i
		}
	}
}

// bisect moves from the first block to a block shortly before frame, and
// returns the first frame of that block.
func (r *blockReader) bisect(frame int64) int64 {
	// The first block's number need not be 0, if the file was cut from a longer one.
	first, ok := r.landmarkAfter(r.offset)
	if !ok || first.Offset != r.offset {
		return 0
	}
	found := r.in.Bisect(first, first.Frame+frame, func(offset int64, _ format.Landmark) (format.Landmark, bool) {
		return r.landmarkAfter(offset)
	})
	r.offset = found.Offset
	return found.Frame - first.Frame
}

// landmarkAfter returns the first block after offset that has a successor. The
// successor shows that the header is not a coincidence among the samples, and
// whether its number counts blocks or frames.
func (r *blockReader) landmarkAfter(offset int64) (format.Landmark, bool) {
	probe := blockReader{in: r.in, stream: r.stream, offset: offset}
	for ; ; probe.offset++ {
		h, ok := probe.findHeader(offset + 8*format.ProbeSize)
		if !ok {
			return format.Landmark{}, false
		}
		data := probe.readAhead(h)
		next, i := probe.findSuccessor(data, h)
		switch {
		case i < 0:
			probe.wasted += int64(len(data))
		case next.number == h.number+1:
			return format.Landmark{Offset: probe.offset, Frame: h.number * int64(h.frames)}, true
		default:
			return format.Landmark{Offset: probe.offset, Frame: h.number}, true
		}
	}
}
