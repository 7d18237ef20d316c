package vorbis

import "math"

const (
	codebookMagic = 0x564342
	maxDimensions = 256 // encoders use up to 8
	maxCodeLength = 32

	// The lookup type says whether and how a codebook's entries map to vectors.
	lookupNone    = 0
	lookupLattice = 1
	lookupList    = 2
)

// A codebook records the dimensions of a Vorbis codebook, which is a Huffman code
// with an optional table of vectors, and where the header stores it.
type codebook struct {
	dimensions, entries, used int
	lookup, valueWidth        int
	start, end                int // bit positions; start is at the field that counts the entries
}

// readCodebook checks a codebook and steps over it, without building its tables.
func readCodebook(r *bitReader) (c codebook) {
	r.require(r.read(24) == codebookMagic)
	c.dimensions, c.start = r.readBelow(16, maxDimensions+1), r.position
	c.entries = r.read(24)
	r.require(c.dimensions > 0 && c.entries > 0)
	readLengths(r, c.entries, func(count, length int) {
		if length > 0 {
			c.used += count
		}
	})
	c.lookup = r.readBelow(4, lookupList+1)
	if c.lookup != lookupNone {
		r.skip(32 + 32) // the lowest value and the step
		c.valueWidth = r.read(4) + 1
		r.skip(1 + c.values(c.entries)*int64(c.valueWidth))
	}
	c.end = r.position
	return c
}

// readLengths calls visit for each run of entries whose codes have the same
// length. The length is 0 for entries that are not used.
func readLengths(r *bitReader, entries int, visit func(count, length int)) {
	if ordered := r.readFlag(); ordered {
		for length := r.read(5) + 1; entries > 0 && !r.failed; length++ {
			r.require(length <= maxCodeLength)
			count := r.readBelow(widthOf(entries), entries+1)
			visit(count, length)
			entries -= count
		}
		return
	}
	for sparse := r.readFlag(); entries > 0 && !r.failed; entries-- {
		length := 0
		if isUsed := !sparse || r.readFlag(); isUsed {
			length = r.read(5) + 1
		}
		visit(1, length)
	}
}

// values returns how many vector values the header stores for that many entries.
func (c *codebook) values(entries int) int64 {
	switch c.lookup {
	case lookupLattice:
		// Adding a half keeps a rounding error from making an exact root come out
		// just below its true value.
		return c.root(float64(entries) + 0.5)
	case lookupList:
		return int64(entries) * int64(c.dimensions)
	}
	return 0
}

// root returns the root of x whose degree is the number of dimensions, rounded down.
func (c *codebook) root(x float64) int64 {
	return int64(math.Pow(x, 1/float64(c.dimensions)))
}

// tableSize returns how many numbers the library allocates for the codebook.
func (c *codebook) tableSize() int64 {
	const perCode = 2
	if c.lookup == lookupNone {
		return int64(c.entries) * perCode
	}
	return int64(c.entries) * int64(perCode+c.dimensions)
}

// needsRepair reports whether the codebook is valid but triggers one of three
// bugs in the library. The library loops for ever on a codebook with no codes,
// panics on one with a single entry, and rounds exact roots down, so that it
// takes the cube root of 125 to be 4.
func (c *codebook) needsRepair() bool {
	return c.used == 0 || c.entries == 1 || c.lookup == lookupLattice && c.root(float64(c.entries)) != c.values(c.entries)
}

// repair copies the codebook from r to w and adds one entry, which avoids all
// three bugs. The new entry gets a code only if no other entry has one.
func (c *codebook) repair(w *bitWriter, r *bitReader) {
	const unorderedAndSparse = 0b10
	writeLengths := func(count, length int) {
		for range count {
			if length == 0 {
				w.write(0, 1) // The entry is not used.
			} else {
				w.write(1, 1) // The entry is used.
				w.write(length-1, 5)
			}
		}
	}
	w.write(r.read(24)+1, 24)
	w.write(unorderedAndSparse, 2)
	readLengths(r, c.entries, writeLengths)
	newEntryLength := 0
	if c.used == 0 {
		newEntryLength = 1
	}
	writeLengths(1, newEntryLength)
	w.copyUpTo(r, c.end)
	if c.lookup != lookupNone {
		w.write(0, int(c.values(c.entries+1)-c.values(c.entries))*c.valueWidth)
	}
}
