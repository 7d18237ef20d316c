package vorbis

import "math/bits"

// A bitReader reads the fields of a Vorbis header, lowest bit first. After a
// read past the end or a failed check, failed stays set and every read returns 0,
// so a parser need not test for errors after each field.
type bitReader struct {
	data     []byte
	position int // in bits
	failed   bool
}

// read returns a field of up to 24 bits, or 0 past the end.
func (r *bitReader) read(width int) int {
	start := r.position
	r.skip(int64(width))
	if r.failed {
		return 0
	}
	var word [4]byte
	copy(word[:], r.data[start/8:])
	return int(le.Uint32(word[:]) >> (start % 8) & (1<<width - 1))
}

func (r *bitReader) readFlag() bool { return r.read(1) == 1 }

// readBelow reads a field that must be less than limit.
func (r *bitReader) readBelow(width, limit int) int {
	v := r.read(width)
	r.require(v < limit)
	if r.failed {
		return 0
	}
	return v
}

func (r *bitReader) skip(width int64) {
	r.require(width <= int64(8*len(r.data)-r.position))
	if !r.failed {
		r.position += int(width)
	}
}

// require marks the header as invalid unless ok is true.
func (r *bitReader) require(ok bool) { r.failed = r.failed || !ok }

// widthOf returns the number of bits in a field that holds values up to n.
func widthOf(n int) int { return bits.Len(uint(n)) }

// A bitWriter writes what a bitReader reads.
type bitWriter struct {
	data     []byte
	position int // in bits
}

func (w *bitWriter) write(v, width int) {
	for i := range width {
		if w.position%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.position/8] |= byte(v>>i&1) << (w.position % 8)
		w.position++
	}
}

// copyUpTo copies bits from r until r reaches position.
func (w *bitWriter) copyUpTo(r *bitReader, position int) {
	for r.position < position && !r.failed {
		width := min(position-r.position, 24)
		w.write(r.read(width), width)
	}
}
