package vorbis_test

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

// These values come from the Vorbis I specification.
const (
	codebookMagic = 0x564342
	lookupNone    = 0
	lookupLattice = 1
	lookupList    = 2
)

// fields are pairs of a value and its width in bits.
type fields []int

// bytes packs the fields, lowest bit first.
func (f fields) bytes() (data []byte) {
	position := 0
	for pair := range slices.Chunk(f, 2) {
		for bit := range pair[1] {
			if position%8 == 0 {
				data = append(data, 0)
			}
			data[position/8] |= byte(pair[0]>>bit&1) << (position % 8)
			position++
		}
	}
	return data
}

// A tinyVorbis is a mono stream with two codebooks, whose parts a test can
// replace. Its residue takes its classes from a plain book, and its vectors from
// the other.
type tinyVorbis struct {
	rate                 uint32
	channels, blockSizes byte
	book, floor, residue fields
	packet               fields
	packets, padding     int
}

// orderedBook returns the start of a codebook whose codes all have one length.
func orderedBook(dimensions, entries, length int) fields {
	return fields{codebookMagic, 24, dimensions, 16, entries, 24, 1, 1, length - 1, 5, entries, bits.Len(uint(entries))}
}

// lattice returns the rest of a codebook: a table of the values 1, 2 and so on.
func lattice(values int) fields {
	const one = 788<<21 | 1
	f := fields{lookupLattice, 4, 0, 32, one, 32, 8 - 1, 4, 0, 1}
	for v := range values {
		f = append(f, v+1, 8)
	}
	return f
}

func residueOver(begin, end int) fields {
	return fields{1, 16, begin, 24, end, 24, 3 - 1, 24, 0, 6, 0, 8, 1, 3, 0, 1, 1, 8}
}

func newTinyVorbis() tinyVorbis {
	return tinyVorbis{
		rate: 8000, channels: 1, blockSizes: 0x88, packets: 5,
		book:    slices.Concat(orderedBook(1, 2, 1), lattice(2)),
		floor:   fields{1, 16, 0, 5, 0, 2, 5, 4},
		residue: residueOver(0, 3),
		packet:  fields{0, 1, 1, 1, 200, 8, 200, 8, 0, 1}, // up to the codes of its vectors
	}
}

// tiny returns the file of a tinyVorbis after a change.
func tiny(change func(*tinyVorbis)) []byte {
	v := newTinyVorbis()
	change(&v)
	ident := signal.Bytes("\x01vorbis", uint32(0), v.channels, v.rate, [12]byte{}, v.blockSizes, "\x01")
	setup := slices.Concat(
		fields{2 - 1, 8}, orderedBook(1, 2, 1), fields{lookupNone, 4}, v.book,
		fields{0, 6, 0, 16}, fields{0, 6}, v.floor, fields{0, 6}, v.residue,
		fields{0, 6, 0, 16, 0, 4, 0, 24},      // a mapping
		fields{0, 6, 0, 1, 0, 32, 0, 8, 1, 1}, // a mode, and the framing bit
	)
	return st.Ogg(st.Stream(1,
		st.Paginate(st.FirstPage, 0, ident),
		st.Paginate(0, 0, signal.Bytes("\x03vorbis"), signal.Bytes("\x05vorbis", setup.bytes(), make([]byte, v.padding))),
		st.Paginate(st.LastPage, -1, slices.Repeat([][]byte{v.packet.bytes()}, v.packets)...),
	)...)
}

func withBook(parts ...fields) []byte {
	return tiny(func(v *tinyVorbis) { v.book = slices.Concat(parts...) })
}

// awkwardBooks returns streams with valid codebooks that the library cannot read
// unless they are repaired. They all sound like the unchanged tiny stream.
func awkwardBooks() map[string][]byte {
	sparse := func(lengths ...int) fields {
		return append(fields{codebookMagic, 24, 1, 16, 2, 24, 0b10, 2}, lengths...)
	}
	return map[string][]byte{
		"one entry":     withBook(orderedBook(1, 1, 1), lattice(1)),
		"one code":      withBook(sparse(1, 6, 0, 1), lattice(2)),
		"a whole cube":  withBook(fields{codebookMagic, 24, 3, 16, 125, 24, 1, 1, 6 - 1, 5, 3, 7, 122, 7}, lattice(5)),
		"a list of one": withBook(orderedBook(3, 1, 1), fields{lookupList, 4}, lattice(0)[2:], fields{1, 8, 1, 8, 1, 8}),
	}
}

func TestAwkwardCodebooksPlay(t *testing.T) {
	_, want := st.Decode(t, tiny(func(*tinyVorbis) {}))
	if len(want) != 4*128 || slices.Max(want) < 500 {
		t.Fatalf("the plain stream gives %d samples, up to %d", len(want), slices.Max(want))
	}
	for name, data := range awkwardBooks() {
		t.Run(name, func(t *testing.T) { st.WantSound(t, data, want) })
	}
}

func bookWithNoCodes() []byte {
	return withBook(fields{codebookMagic, 24, 1, 16, 2, 24, 0b10, 2, 0, 2}, lattice(2))
}

func packetThatPanics() []byte {
	return tiny(func(v *tinyVorbis) { v.floor = fields{1, 16, 0, 5, 3, 2, 15, 4} })
}

func TestPacketsThatCannotBeDecodedAreSilent(t *testing.T) {
	st.WantSound(t, bookWithNoCodes(), make([]int16, 4*128))
	st.WantSound(t, packetThatPanics(), make([]int16, 4*128))
}

func falseHeaders() map[string]st.Refusal {
	none := fields{lookupNone, 4}
	damaged := func(data []byte) st.Refusal { return st.Malformed(data, "damaged set-up") }
	return map[string]st.Refusal{
		"no entries":       damaged(withBook(orderedBook(1, 0, 1), none)),
		"no dimensions":    damaged(withBook(orderedBook(0, 2, 1), lattice(2))),
		"many dimensions":  damaged(withBook(orderedBook(65535, 2, 1), lattice(1))),
		"endless lengths":  damaged(withBook(fields{codebookMagic, 24, 1, 16, 1000, 24, 1, 1}, slices.Repeat(fields{0, 10}, 40))),
		"too many codes":   damaged(withBook(fields{codebookMagic, 24, 1, 16, 2, 24, 1, 1, 0, 5, 3, 2}, lattice(2))),
		"values missing":   damaged(withBook(orderedBook(1, 1<<16, 16), lattice(2))),
		"no vectors":       damaged(withBook(orderedBook(1, 2, 1), none)),
		"residue reversed": damaged(tiny(func(v *tinyVorbis) { v.residue = residueOver(3, 0) })),
		"huge tree":        st.TooLarge(withBook(orderedBook(1, 1<<23, 23), none), "codebooks"),
		"huge table":       st.TooLarge(withBook(orderedBook(200, 1<<16, 16), lattice(1)), "codebooks"),
		"floor 0":          st.Unsupported(tiny(func(v *tinyVorbis) { v.floor = fields{0, 16} }), "floor 0"),
		"small blocks":     st.Malformed(tiny(func(v *tinyVorbis) { v.blockSizes = 0x80 }), "blocks of 1 and 256"),
		"large blocks":     st.Malformed(tiny(func(v *tinyVorbis) { v.blockSizes = 0xF8 }), "32768"),
		"blocks reversed":  st.Malformed(tiny(func(v *tinyVorbis) { v.blockSizes = 0x78 }), "256 and 128"),
		"no channels":      st.Malformed(tiny(func(v *tinyVorbis) { v.channels = 0 }), "no channels"),
		"many channels":    st.Unsupported(tiny(func(v *tinyVorbis) { v.channels = 255 }), "255 channels"),
		"high rate":        st.Unsupported(tiny(func(v *tinyVorbis) { v.rate = 1 << 31 }), "2147483648 Hz"),
	}
}

func TestFalseHeadersAreRefused(t *testing.T) {
	cases := falseHeaders()
	cases["long header"] = st.TooLarge(tiny(func(v *tinyVorbis) { v.padding = sound.MaxOggPacket }), "set-up header")
	st.WantRefusals(t, cases)
}

// This codebook passes parseSetup, and makes the library panic.
func TestTreeWithGapsIsRefused(t *testing.T) {
	_, err := sound.OpenBytes(withBook(orderedBook(1, 2, 9), lattice(2)))
	st.WantError(t, err, sound.ErrMalformed, "damaged set-up")
}

func Fuzz(f *testing.F) {
	seeds := [][]byte{st.Testdata("surround.ogg"), bookWithNoCodes(), packetThatPanics()}
	for _, data := range awkwardBooks() {
		seeds = append(seeds, data)
	}
	for _, c := range falseHeaders() {
		seeds = append(seeds, c.Data)
	}
	for _, data := range seeds {
		f.Add(data)
	}
	// The checksums are corrected so that the mutations reach the decoder.
	f.Fuzz(func(t *testing.T, data []byte) { st.Fuzz(t, st.Ogg(st.Pages(data)...)) })
}
