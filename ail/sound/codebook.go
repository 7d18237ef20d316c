package sound

import "math"

const (
	codebookMagic = 0x564342
	maxDimensions = 256 // encoders use up to 8
	maxCodeLength = 32

	// How a codebook's entries map to vectors, if they do.
	lookupNone    = 0
	lookupLattice = 1
	lookupList    = 2
)

// A codebook is the shape of a Vorbis codebook, and its place in the header.
type codebook struct {
	dimensions, entries, used int
	lookup, valueWidth        int
	start, end                int // in bits: from the count of entries on
}

// readCodebook walks a codebook without unpacking it.
func readCodebook(r *bitReader) (c codebook) {
	r.require(r.read(24) == codebookMagic)
	c.dimensions, c.start = r.below(16, maxDimensions+1), r.position
	c.entries = r.read(24)
	r.require(c.dimensions > 0 && c.entries > 0)
	readLengths(r, c.entries, func(count, length int) {
		if length > 0 {
			c.used += count
		}
	})
	if c.lookup = r.below(4, lookupList+1); c.lookup != lookupNone {
		r.skip(32 + 32) // the lowest value and the step
		c.valueWidth = r.read(4) + 1
		r.skip(1 + c.values(c.entries)*int64(c.valueWidth))
	}
	c.end = r.position
	return c
}

// readLengths visits each run of entries whose codes have one length, which is
// 0 for entries that are not used.
func readLengths(r *bitReader, entries int, visit func(count, length int)) {
	if ordered := r.flag(); ordered {
		for length := r.read(5) + 1; entries > 0 && !r.bad; length++ {
			r.require(length <= maxCodeLength)
			count := r.below(widthOf(entries), entries+1)
			visit(count, length)
			entries -= count
		}
		return
	}
	for sparse := r.flag(); entries > 0 && !r.bad; entries-- {
		if sparse && !r.flag() {
			visit(1, 0)
		} else {
			visit(1, r.read(5)+1)
		}
	}
}

// values returns how many the header lists for that many entries.
func (c *codebook) values(entries int) int64 {
	switch c.lookup {
	case lookupLattice:
		// The whole root, rounded down: the half keeps it clear of rounding errors.
		return c.root(float64(entries) + 0.5)
	case lookupList:
		return int64(entries) * int64(c.dimensions)
	}
	return 0
}

func (c *codebook) root(x float64) int64 {
	return int64(math.Pow(x, 1/float64(c.dimensions)))
}

// tableSize returns how many numbers the decoder unpacks the codebook to.
func (c *codebook) tableSize() int64 {
	const perCode = 2
	if c.lookup == lookupNone {
		return int64(c.entries) * perCode
	}
	return int64(c.entries) * int64(perCode+c.dimensions)
}

// needsRepair reports whether the decoder mishandles the codebook, though it
// is a proper one. The decoder loops for ever on a tree with no codes, has no
// room for a lone entry, and takes the cube root of 125 to be 4.
func (c *codebook) needsRepair() bool {
	return c.used == 0 || c.entries == 1 || c.lookup == lookupLattice && c.root(float64(c.entries)) != c.values(c.entries)
}

// repair copies the codebook from its start with one more entry, which cures
// all three. The entry has a code only if no other does.
func (c *codebook) repair(w *bitWriter, r *bitReader) {
	const unorderedAndSparse = 0b10
	writeLengths := func(count, length int) {
		for range count {
			if length == 0 {
				w.write(0, 1)
			} else {
				w.write((length-1)<<1|1, 1+5)
			}
		}
	}
	w.write(r.read(24)+1, 24)
	w.write(unorderedAndSparse, 2)
	readLengths(r, c.entries, writeLengths)
	writeLengths(1, 1-min(c.used, 1))
	w.copyUpTo(r, c.end)
	if c.lookup != lookupNone {
		w.write(0, int(c.values(c.entries+1)-c.values(c.entries))*c.valueWidth)
	}
}
