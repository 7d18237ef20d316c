package sound

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/jfreymuth/oggvorbis"
)

func id3Tag(size int) []byte {
	return pack("ID3\x04\x00\x00", []byte{byte(size >> 21), byte(size>>14) & 127, byte(size>>7) & 127, byte(size) & 127}, make([]byte, size))
}

func pagesOf(data []byte) (all []page) {
	pages := oggPages{in: inputOf(data)}
	for p, err := pages.next(); err == nil; p, err = pages.next() {
		all = append(all, p)
	}
	return all
}

// mux writes pages with their checksums.
func mux(pages ...page) (data []byte) {
	for _, p := range pages {
		b := pack(pageMagic, p.flags, p.granule, p.serial, p.sequence, uint32(0), byte(len(p.lacing)), p.lacing, p.body)
		le.PutUint32(b[checksumOffset:], new(oggPages).checksum(b))
		data = append(data, b...)
	}
	return data
}

// paginate lays packets out on as few pages as hold them.
func paginate(flags byte, granule int64, packets ...[]byte) (pages []page) {
	var lacing []byte
	for _, packet := range packets {
		lacing = append(lacing, bytes.Repeat([]byte{fullSegment}, len(packet)/fullSegment)...)
		lacing = append(lacing, byte(len(packet)%fullSegment))
	}
	body, continues := slices.Concat(packets...), byte(0)
	for part := range slices.Chunk(lacing, 255) {
		size := 0
		for _, segment := range part {
			size += int(segment)
		}
		pages = append(pages, page{flags: continues, granule: -1, lacing: part, body: body[:size]})
		body, continues = body[size:], part[len(part)-1]/fullSegment*pageContinues
	}
	last := &pages[len(pages)-1]
	last.flags, last.granule = last.flags|flags, granule
	return pages
}

// numbered joins pages into one stream.
func numbered(serial uint32, parts ...[]page) []page {
	pages := slices.Concat(parts...)
	for i := range pages {
		pages[i].serial, pages[i].sequence = serial, uint32(i)
	}
	return pages
}

func interleaved(a, b []page) (pages []page) {
	for i := range max(len(a), len(b)) {
		pages = slices.Concat(pages, a[min(i, len(a)):min(i+1, len(a))], b[min(i, len(b)):min(i+1, len(b))])
	}
	return pages
}

func foreignStream(magic string) []page {
	return numbered(77, paginate(pageIsFirst, 0, pack(magic)), paginate(0, 0, pack("more")), paginate(pageIsLast, 9, randomBytes(300)))
}

// sweep is a clean file. Its pages hold the identification header, then the
// other two headers, then audio.
func sweep() (data []byte, pages []page) {
	data = testdata("sweep.ogg")
	return data, pagesOf(data)
}

func sweepWithComment(comment []byte) []byte {
	_, pages := sweep()
	pages[1].cut()
	return mux(numbered(1, pages[:1], paginate(0, 0, pack(commentMagic, comment), pages[1].body), pages[2:])...)
}

// oggSpellings are files that all sound as the sweep does.
func oggSpellings() map[string][]byte {
	clean, pages := sweep()
	head, tail := mux(pages[:4]...), mux(pages[4:]...)
	return map[string][]byte{
		"tags":            pack(id3Tag(100), id3Tag(5), clean, "TAG", make([]byte, 125)),
		"junk first":      pack("junk", make([]byte, 3000), clean),
		"junk between":    pack(head, randomBytes(2047), "OggS\x00", tail),
		"empty page":      mux(numbered(1, pages[:4], []page{{granule: -1}}, pages[4:])...),
		"skeleton":        mux(interleaved(foreignStream("fishead\x00"), pages)...),
		"second Vorbis":   mux(interleaved(pages, numbered(99, pagesOf(testdata("surround.ogg"))))...),
		"comment bomb":    sweepWithComment(pack(uint32(0), uint32(math.MaxInt32))),
		"then other rate": pack(clean, testdata("surround.ogg")),
		"then Opus":       pack(clean, mux(foreignStream("OpusHead")...)),
		"then a cut link": pack(clean, clean[:2000]),
		"then a link with no start": pack(mux(numbered(1, pages)...),
			mux(numbered(1, pagesOf(testdata("surround.ogg")))[1:]...)),
	}
}

func TestOggAgreesWithAPlainReader(t *testing.T) {
	clean, _ := sweep()
	floats, _, err := oggvorbis.ReadAll(bytes.NewReader(clean))
	if err != nil {
		t.Fatal(err)
	}
	want := make([]int16, 2*33075)
	for i := range want {
		want[i] = int16(math.Round(float64(floats[i]) * 32768))
	}
	info, got := decoded(t, clean)
	wantClose(t, got, want, 1)
	if info != (Info{Container: "Ogg", Codec: "Vorbis", Rate: 22050, Channels: 2, FileChannels: 2, Frames: -1, StoredFrames: -1}) {
		t.Errorf("got %+v", info)
	}
}

func TestOggSpellings(t *testing.T) {
	clean, pages := sweep()
	_, want := decoded(t, clean)
	for name, data := range oggSpellings() {
		t.Run(name, func(t *testing.T) { wantSound(t, data, want) })
	}
	t.Run("chain", func(t *testing.T) {
		wantSound(t, pack(clean, id3Tag(9), clean, mux(numbered(5, pages)...)), slices.Repeat(want, 3))
	})
	t.Run("tags larger than junk may be", func(t *testing.T) {
		ape := pack("APETAGEX", []uint32{2000, MaxJunk + 9999, 0, 1 << 29, 0, 0}, make([]byte, MaxJunk+9999))
		wantSound(t, pack(ape, clean, id3Tag(MaxJunk+9999), clean), slices.Repeat(want, 2))
	})
}

func TestCoverArtTakesNoMemory(t *testing.T) {
	data := sweepWithComment(randomBytes(3 * MaxOggPacket))
	clean, _ := sweep()
	_, want := decoded(t, clean)
	wantSound(t, data, want)
	if extra := allocated(func() { must(openBytes(data)) }) - allocated(func() { must(openBytes(clean)) }); extra > 512<<10 {
		t.Errorf("cover art took %d bytes", extra)
	}
}

func TestOggDamage(t *testing.T) {
	clean, pages := sweep()
	_, whole := decoded(t, clean)
	upTo := func(p page) int { return 2 * int(p.granule) }
	damagedAt := len(mux(pages[:5]...)) + 100

	wantSound(t, clean[:damagedAt], whole[:upTo(pages[4])])
	wantSound(t, pack(clean[:damagedAt], make([]byte, MaxJunk), clean[damagedAt:]), whole[:upTo(pages[4])])

	// A lost page takes its frames with it, and the rest plays.
	holed := bytes.Clone(clean)
	holed[damagedAt]++
	_, got := decoded(t, holed)
	after := len(whole) - upTo(pages[6])
	wantClose(t, got[:upTo(pages[4])], whole[:upTo(pages[4])], 0)
	wantClose(t, got[len(got)-after:], whole[len(whole)-after:], 0)
}

func TestOggGranulePositions(t *testing.T) {
	clean, _ := sweep()
	_, whole := decoded(t, clean)
	for shift, want := range map[int64][]int16{1 << 40: whole, -100: whole[2*100:]} {
		_, pages := sweep()
		for i := range pages[2:] {
			pages[2+i].granule += shift
		}
		wantSound(t, mux(pages...), want)
	}
	// Whatever the last page claims, it moves the end by less than a packet.
	for _, granule := range []int64{math.MinInt64, -1, 0, math.MaxInt64} {
		_, pages := sweep()
		pages[len(pages)-1].granule = granule
		if _, got := decoded(t, mux(pages...)); max(len(got)-len(whole), len(whole)-len(got)) > 2*512 {
			t.Errorf("granule %d gives %d samples, not about %d", granule, len(got), len(whole))
		}
	}
}

// The file has tones of amplitude 0.5 in its centre, subwoofer and right rear.
func TestOggSurround(t *testing.T) {
	_, got := decoded(t, testdata("surround.ogg"))
	var power [2]float64
	for i, v := range got {
		power[i%2] += math.Pow(float64(v)/32768, 2) / float64(len(got)/2)
	}
	const amplitude = 0.5 * (1 - math.Sqrt2/2)
	const tone = amplitude * amplitude / 2
	if math.Abs(power[0]/tone-1) > 0.1 || math.Abs(power[1]/tone-2) > 0.2 {
		t.Errorf("got power %v, want one tone of %v on the left and two on the right", power, tone)
	}
}

func TestOggRefusals(t *testing.T) {
	clean, pages := sweep()
	falsePages := bytes.Repeat(pack(pageMagic, bytes.Repeat([]byte{255}, 300)), 5000)
	wantRefusals(t, map[string]refusal{
		"no page":       {pack("OggS", make([]byte, 2000)), ErrMalformed, "no intact page"},
		"false pages":   {pack(falsePages, clean), ErrMalformed, "no intact page"},
		"too much junk": {pack(make([]byte, MaxJunk+2000), clean), ErrMalformed, "no header"},
		"Opus":          {mux(foreignStream("OpusHead")...), ErrUnsupported, "Opus"},
		"no start":      {mux(pages[1:]...), ErrMalformed, "does not start"},
		"cut headers":   {clean[:2000], ErrMalformed, "in its headers"},
		"no set-up":     {pack(mux(pages[0]), mux(pages[2:]...)), ErrMalformed, "set-up header is missing"},
		"no audio":      {mux(pages[:2]...), ErrMalformed, "no frames"},
		"empty links":   {pack(bytes.Repeat(mux(pages[:2]...), freeLinks), clean), ErrTooLarge, "links"},
	})
}
