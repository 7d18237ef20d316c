package vorbis

import (
	"bytes"
	"math/bits"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/ogg"
)

// MaxCodebookValues is documented as sound.MaxCodebookValues.
const MaxCodebookValues = 1 << 21

// maxFloorPoints is the most points that the format allows in a floor, which is
// the outline of a block's spectrum.
const maxFloorPoints = 65

var errBadSetup = format.Malformed("Ogg Vorbis with a damaged set-up header")

// A setup is a set-up header that has been checked. The check is needed because
// a false header can make the library loop for ever or allocate gigabytes, and
// recover helps with neither.
type setup struct {
	header          []byte
	channels        int
	codebooks       []codebook
	blockSizeByMode []int
	repairs         []repair
}

// A repair rewrites a valid part of the header that the library would misread.
type repair struct {
	position int // in bits
	rewrite  func(w *bitWriter, r *bitReader)
}

// parseSetup checks a header against section 4.2.4 of the Vorbis I specification,
// whose terms (floor, residue, mapping and mode) this file uses.
func parseSetup(header []byte, channels int, blockSizes [2]int) (*setup, error) {
	if len(header) > ogg.MaxPacket {
		return nil, format.TooLarge("Ogg Vorbis with a set-up header of over %d KiB", ogg.MaxPacket>>10)
	}
	s := &setup{header: bytes.Clone(header), channels: channels}
	r := &bitReader{data: header, position: 8 * len(setupMagic)}
	if err := s.readCodebooks(r); err != nil {
		return nil, err
	}
	readList(r, func() { r.readBelow(16, 1) }) // unused fields, which must be 0
	hasFloor0 := false
	floors := readList(r, func() {
		hasFloor0 = hasFloor0 || r.readBelow(16, 2) == 0 && !r.failed
		r.require(!hasFloor0)
		s.readFloor1(r)
	})
	if hasFloor0 {
		// The library decodes this type of floor as noise.
		return nil, format.Unsupported("Ogg Vorbis with floor 0, from an encoder older than libvorbis 1.0")
	}
	residues := readList(r, func() { s.readResidue(r) })
	mappings := readList(r, func() { s.readMapping(r, floors, residues) })
	readList(r, func() {
		s.blockSizeByMode = append(s.blockSizeByMode, blockSizes[r.read(1)])
		r.readBelow(16, 1) // the type of window
		r.readBelow(16, 1) // the type of transform
		r.readBelow(8, mappings)
	})
	if framingBit := r.readFlag(); !framingBit {
		return nil, errBadSetup
	}
	return s, nil
}

// readList reads the length of a list, and then calls readItem that many times.
func readList(r *bitReader, readItem func()) (count int) {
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
		*c = readCodebook(r)
		if r.failed {
			return errBadSetup
		}
		total += c.tableSize()
		if total > MaxCodebookValues {
			return format.TooLarge("Ogg Vorbis whose codebooks unpack to over %d values", MaxCodebookValues)
		}
		if c.needsRepair() {
			s.repairs = append(s.repairs, repair{c.start, c.repair})
		}
	}
	return nil
}

// readCodebookIndex reads the index of a codebook, and returns that codebook.
func (s *setup) readCodebookIndex(r *bitReader) *codebook {
	return &s.codebooks[r.readBelow(8, len(s.codebooks))]
}

func (s *setup) readFloor1(r *bitReader) {
	var partitions [16]int // the number of partitions of each class
	classes := 0
	for range r.read(5) {
		class := r.read(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	if classes == 0 {
		// The library reads one class even if there are none, so an empty class is
		// inserted. The subwoofer channel of every 5.1 file has such a floor.
		const emptyClassWidth = 3 + 2 + 8
		s.repairs = append(s.repairs, repair{r.position, func(w *bitWriter, _ *bitReader) { w.write(0, emptyClassWidth) }})
	}
	points := 0
	for _, count := range partitions[:classes] {
		points += count * (r.read(3) + 1)
		subclassBits := r.read(2)
		if subclassBits > 0 {
			s.readCodebookIndex(r)
		}
		for range 1 << subclassBits {
			r.readBelow(8, len(s.codebooks)+1)
		}
	}
	r.require(points+2 <= maxFloorPoints) // The two end points are not stored.
	r.skip(2)                             // the multiplier
	r.skip(int64(points * r.read(4)))
}

func (s *setup) readResidue(r *bitReader) {
	r.readBelow(16, 3) // the type
	begin, end := r.read(24), r.read(24)
	r.require(begin <= end)
	r.skip(24) // the size of a partition
	classes := r.read(6) + 1
	s.readCodebookIndex(r)
	books := 0
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		if hasHighBits := r.readFlag(); hasHighBits {
			books += bits.OnesCount(uint(r.read(5)))
		}
	}
	for range books {
		r.require(s.readCodebookIndex(r).lookup != lookupNone)
	}
}

func (s *setup) readMapping(r *bitReader, floors, residues int) {
	r.readBelow(16, 1) // the type
	submaps := 1
	if hasSubmaps := r.readFlag(); hasSubmaps {
		submaps += r.read(4)
	}
	if coupled := r.readFlag(); coupled {
		for range 2 * (r.read(8) + 1) {
			r.readBelow(widthOf(s.channels-1), s.channels)
		}
	}
	r.readBelow(2, 1) // reserved
	if submaps > 1 {
		for range s.channels {
			r.readBelow(4, submaps)
		}
	}
	for range submaps {
		r.skip(8) // unused
		r.readBelow(8, floors)
		r.readBelow(8, residues)
	}
}

// repairedHeader returns the header in a form that the library reads correctly.
func (s *setup) repairedHeader() []byte {
	r, w := &bitReader{data: s.header}, &bitWriter{}
	for _, fix := range s.repairs {
		w.copyUpTo(r, fix.position)
		fix.rewrite(w, r)
	}
	w.copyUpTo(r, 8*len(s.header))
	return w.data
}
