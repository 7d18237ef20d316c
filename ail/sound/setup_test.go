package sound

import (
	"bytes"
	"slices"
	"testing"
)

// fields are pairs of a value and its width in bits.
type fields []int

func (f fields) bytes() []byte {
	var w bitWriter
	for pair := range slices.Chunk(f, 2) {
		w.write(pair[0], pair[1])
	}
	return w.data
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

// orderedBook has codes that are all of one length.
func orderedBook(dimensions, entries, length int) fields {
	return fields{codebookMagic, 24, dimensions, 16, entries, 24, 1, 1, length - 1, 5, entries, widthOf(entries)}
}

// lattice lists that many values: 1, 2 and so on.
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

func tiny(change func(*tinyVorbis)) []byte {
	v := newTinyVorbis()
	change(&v)
	ident := pack(identMagic, uint32(0), v.channels, v.rate, [12]byte{}, v.blockSizes, "\x01")
	setup := slices.Concat(
		fields{2 - 1, 8}, orderedBook(1, 2, 1), fields{lookupNone, 4}, v.book,
		fields{0, 6, 0, 16}, fields{0, 6}, v.floor, fields{0, 6}, v.residue,
		fields{0, 6, 0, 16, 0, 4, 0, 24},      // a mapping
		fields{0, 6, 0, 1, 0, 32, 0, 8, 1, 1}, // a mode, and the framing bit
	)
	return mux(numbered(1,
		paginate(pageIsFirst, 0, ident),
		paginate(0, 0, pack(commentMagic), pack(setupMagic, setup.bytes(), make([]byte, v.padding))),
		paginate(pageIsLast, -1, slices.Repeat([][]byte{v.packet.bytes()}, v.packets)...),
	)...)
}

func withBook(parts ...fields) []byte {
	return tiny(func(v *tinyVorbis) { v.book = slices.Concat(parts...) })
}

// awkwardBooks are proper, and all give the vectors of the plain stream.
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
	_, want := decoded(t, tiny(func(*tinyVorbis) {}))
	if len(want) != 4*128 || slices.Max(want) < 500 {
		t.Fatalf("the plain stream gives %d samples, up to %d", len(want), slices.Max(want))
	}
	for name, data := range awkwardBooks() {
		t.Run(name, func(t *testing.T) { wantSound(t, data, want) })
	}
}

func bookWithNoCodes() []byte {
	return withBook(fields{codebookMagic, 24, 1, 16, 2, 24, 0b10, 2, 0, 2}, lattice(2))
}

func packetThatPanics() []byte {
	return tiny(func(v *tinyVorbis) { v.floor = fields{1, 16, 0, 5, 3, 2, 15, 4} })
}

func TestPacketsThatCannotBeDecodedAreSilent(t *testing.T) {
	wantSound(t, bookWithNoCodes(), make([]int16, 4*128))
	wantSound(t, packetThatPanics(), make([]int16, 4*128))
}

func falseHeaders() map[string]refusal {
	none := fields{lookupNone, 4}
	damaged := func(data []byte) refusal { return refusal{data, ErrMalformed, "damaged set-up"} }
	return map[string]refusal{
		"no entries":       damaged(withBook(orderedBook(1, 0, 1), none)),
		"no dimensions":    damaged(withBook(orderedBook(0, 2, 1), lattice(2))),
		"many dimensions":  damaged(withBook(orderedBook(65535, 2, 1), lattice(1))),
		"endless lengths":  damaged(withBook(fields{codebookMagic, 24, 1, 16, 1000, 24, 1, 1}, slices.Repeat(fields{0, 10}, 40))),
		"too many codes":   damaged(withBook(fields{codebookMagic, 24, 1, 16, 2, 24, 1, 1, 0, 5, 3, 2}, lattice(2))),
		"values missing":   damaged(withBook(orderedBook(1, 1<<16, 16), lattice(2))),
		"no vectors":       damaged(withBook(orderedBook(1, 2, 1), none)),
		"residue reversed": damaged(tiny(func(v *tinyVorbis) { v.residue = residueOver(3, 0) })),
		"huge tree":        {withBook(orderedBook(1, 1<<23, 23), none), ErrTooLarge, "codebooks"},
		"huge table":       {withBook(orderedBook(200, 1<<16, 16), lattice(1)), ErrTooLarge, "codebooks"},
		"floor 0":          {tiny(func(v *tinyVorbis) { v.floor = fields{0, 16} }), ErrUnsupported, "floor 0"},
		"small blocks":     {tiny(func(v *tinyVorbis) { v.blockSizes = 0x80 }), ErrMalformed, "blocks of 1 and 256"},
		"large blocks":     {tiny(func(v *tinyVorbis) { v.blockSizes = 0xF8 }), ErrMalformed, "32768"},
		"blocks reversed":  {tiny(func(v *tinyVorbis) { v.blockSizes = 0x78 }), ErrMalformed, "256 and 128"},
		"no channels":      {tiny(func(v *tinyVorbis) { v.channels = 0 }), ErrMalformed, "no channels"},
		"many channels":    {tiny(func(v *tinyVorbis) { v.channels = 255 }), ErrUnsupported, "255 channels"},
		"high rate":        {tiny(func(v *tinyVorbis) { v.rate = 1 << 31 }), ErrUnsupported, "2147483648 Hz"},
	}
}

func TestFalseHeadersAreRefused(t *testing.T) {
	cases := falseHeaders()
	cases["long header"] = refusal{tiny(func(v *tinyVorbis) { v.padding = MaxOggPacket }), ErrTooLarge, "set-up header"}
	wantRefusals(t, cases)
}

// This one passes the vetting, and panics the decoder.
func TestTreeWithGapsIsRefused(t *testing.T) {
	_, err := Load(withBook(orderedBook(1, 2, 9), lattice(2)))
	wantError(t, err, ErrMalformed, "damaged set-up")
}

func TestOnlyOneLastPageDropsFrames(t *testing.T) {
	stream := [][]page{pagesOf(tiny(func(*tinyVorbis) {}))}
	for range 10 {
		stream = append(stream, paginate(pageIsLast, 0, newTinyVorbis().packet.bytes()))
	}
	if _, got := decoded(t, mux(numbered(1, stream...)...)); len(got) != (4+9)*128 {
		t.Errorf("got %d frames", len(got))
	}
}

func TestSmallOggCannotUnpackWithoutBound(t *testing.T) {
	silent := func(packets int) []byte {
		return tiny(func(v *tinyVorbis) { v.blockSizes, v.packet, v.packets = 0xDD, fields{0, 8}, packets })
	}
	bomb := silent(MaxUnpackedSize/2/4096 + 2)
	must(Length(bytes.NewReader(bomb), int64(len(bomb))))
	_, err := Load(bomb)
	wantError(t, err, ErrTooLarge, "unpacks to over 128 MiB")

	clip := must(Load(silent(200)))
	if used := allocated(func() {
		for clip.Packed() {
			clip.Unpack()
		}
	}); used > 100<<10 {
		t.Errorf("unpacking silence took %d bytes", used)
	}
}
