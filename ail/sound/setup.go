package sound

import (
	"bytes"
	"math/bits"
)

const (
	minBlock, maxBlock = 64, 8192
	maxFloorPoints     = 65
)

var errBadSetup = refuse(ErrMalformed, "Ogg Vorbis with a damaged set-up header")

// A setup is a Vorbis set-up header that has been vetted. The decoder trusts
// its header, and a false one can make it loop for ever or allocate gigabytes,
// neither of which can be recovered from.
type setup struct {
	header    []byte
	channels  int
	codebooks []codebook
	blocks    []int // the block size of each mode
	repairs   []repair
}

// A repair rewrites a proper part of the header that the decoder gets wrong.
type repair struct {
	position int // in bits
	rewrite  func(w *bitWriter, r *bitReader)
}

// parseSetup follows section 4.2.4 of the Vorbis I specification.
func parseSetup(header, ident []byte, channels int) (*setup, error) {
	const blockSizesField = 28
	sizes := [2]int{1 << (ident[blockSizesField] & 15), 1 << (ident[blockSizesField] >> 4)}
	if sizes[0] < minBlock || sizes[0] > sizes[1] || sizes[1] > maxBlock {
		return nil, refuse(ErrMalformed, "Ogg Vorbis with blocks of %d and %d frames", sizes[0], sizes[1])
	}
	if len(header) > MaxOggPacket {
		return nil, refuse(ErrTooLarge, "Ogg Vorbis with a set-up header of over %d KiB", MaxOggPacket>>10)
	}
	s := &setup{header: bytes.Clone(header), channels: channels}
	r := &bitReader{data: header, position: 8 * len(setupMagic)}
	if err := s.readCodebooks(r); err != nil {
		return nil, err
	}
	each(r, func() { r.below(16, 1) }) // placeholders
	floor0 := false
	floors := each(r, func() {
		floor0 = floor0 || r.below(16, 2) == 0 && !r.bad
		r.require(!floor0)
		s.readFloor1(r)
	})
	if floor0 { // the decoder makes noise of it
		return nil, refuse(ErrUnsupported, "Ogg Vorbis with floor 0, from an encoder older than libvorbis 1.0")
	}
	residues := each(r, func() { s.readResidue(r) })
	mappings := each(r, func() { s.readMapping(r, floors, residues) })
	each(r, func() {
		s.blocks = append(s.blocks, sizes[r.read(1)])
		r.below(16, 1) // the types of window and transform
		r.below(16, 1)
		r.below(8, mappings)
	})
	if framing := r.flag(); !framing {
		return nil, errBadSetup
	}
	return s, nil
}

// each reads the count of a list, then its items.
func each(r *bitReader, readItem func()) (count int) {
	count = r.read(6) + 1
	for range count {
		readItem()
	}
	return count
}

func (s *setup) readCodebooks(r *bitReader) error {
	var total int64
	s.codebooks = make([]codebook, r.read(8)+1)
	for i := range s.codebooks {
		c := &s.codebooks[i]
		if *c = readCodebook(r); r.bad {
			return errBadSetup
		}
		if total += c.tableSize(); total > MaxCodebookValues {
			return refuse(ErrTooLarge, "Ogg Vorbis whose codebooks unpack to over %d values", MaxCodebookValues)
		}
		if c.needsRepair() {
			s.repairs = append(s.repairs, repair{c.start, c.repair})
		}
	}
	return nil
}

func (s *setup) readBook(r *bitReader) *codebook {
	return &s.codebooks[r.below(8, len(s.codebooks))]
}

func (s *setup) readFloor1(r *bitReader) {
	var partitions [16]int // how many are of each class
	classes := 0
	for range r.read(5) {
		class := r.read(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	if classes == 0 {
		// The decoder reads one class even so, as in the subwoofer of every 5.1 file.
		const emptyClassWidth = 3 + 2 + 8
		s.repairs = append(s.repairs, repair{r.position, func(w *bitWriter, _ *bitReader) { w.write(0, emptyClassWidth) }})
	}
	points := 0
	for _, count := range partitions[:classes] {
		points += count * (r.read(3) + 1)
		subclassBits := r.read(2)
		if subclassBits > 0 {
			s.readBook(r)
		}
		for range 1 << subclassBits {
			r.below(8, len(s.codebooks)+1)
		}
	}
	r.require(points+2 <= maxFloorPoints) // with both ends
	r.skip(2)                             // the multiplier
	r.skip(int64(points * r.read(4)))
}

func (s *setup) readResidue(r *bitReader) {
	r.below(16, 3) // the type
	begin, end := r.read(24), r.read(24)
	r.require(begin <= end)
	r.skip(24) // the size of a partition
	classes := r.read(6) + 1
	s.readBook(r)
	books := 0
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		if r.flag() {
			books += bits.OnesCount(uint(r.read(5)))
		}
	}
	for range books {
		r.require(s.readBook(r).lookup != lookupNone)
	}
}

func (s *setup) readMapping(r *bitReader, floors, residues int) {
	r.below(16, 1) // the type
	submaps := 1
	if r.flag() {
		submaps += r.read(4)
	}
	if coupled := r.flag(); coupled {
		for range 2 * (r.read(8) + 1) {
			r.below(widthOf(s.channels-1), s.channels)
		}
	}
	r.below(2, 1) // reserved
	if submaps > 1 {
		for range s.channels {
			r.below(4, submaps)
		}
	}
	for range submaps {
		r.skip(8) // unused
		r.below(8, floors)
		r.below(8, residues)
	}
}

// blockSize returns the size of a packet's block, or 0 if it is not audio.
func (s *setup) blockSize(packet []byte) int {
	if len(packet) == 0 || packet[0]&1 != 0 {
		return 0
	}
	if mode := int(packet[0]>>1) & (1<<widthOf(len(s.blocks)-1) - 1); mode < len(s.blocks) {
		return s.blocks[mode]
	}
	return 0
}

// repaired returns the header in a form that the decoder reads rightly.
func (s *setup) repaired() []byte {
	if len(s.repairs) == 0 {
		return s.header
	}
	r, w := &bitReader{data: s.header}, &bitWriter{}
	for _, fix := range s.repairs {
		w.copyUpTo(r, fix.position)
		fix.rewrite(w, r)
	}
	w.copyUpTo(r, 8*len(s.header))
	return w.data
}
