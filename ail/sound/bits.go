package sound

import "math/bits"

// A bitReader reads the fields of a Vorbis header, lowest bit first. Once bad
// it stays so, which lets a parser check only where it matters.
type bitReader struct {
	data     []byte
	position int // in bits
	bad      bool
}

// read returns a field of up to 24 bits, or 0 past the end.
func (r *bitReader) read(width int) int {
	start := r.position
	if r.skip(int64(width)); r.bad {
		return 0
	}
	var word [4]byte
	copy(word[:], r.data[start/8:])
	return int(le.Uint32(word[:]) >> (start % 8) & (1<<width - 1))
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

// below reads a field that must be less than limit.
func (r *bitReader) below(width, limit int) int {
	v := r.read(width)
	if r.require(v < limit); r.bad {
		return 0
	}
	return v
}

func (r *bitReader) skip(width int64) {
	if r.require(width <= int64(8*len(r.data)-r.position)); !r.bad {
		r.position += int(width)
	}
}

func (r *bitReader) require(ok bool) { r.bad = r.bad || !ok }

// widthOf returns the bits that a field needs to hold up to n.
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

// copyUpTo moves r on to a position, and writes the bits that it passes.
func (w *bitWriter) copyUpTo(r *bitReader, position int) {
	for r.position < position && !r.bad {
		width := min(position-r.position, 24)
		w.write(r.read(width), width)
	}
}
