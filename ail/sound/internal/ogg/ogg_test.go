package ogg_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/jfreymuth/oggvorbis"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

func interleaved(a, b []st.Page) (pages []st.Page) {
	for i := range max(len(a), len(b)) {
		pages = slices.Concat(pages, a[min(i, len(a)):min(i+1, len(a))], b[min(i, len(b)):min(i+1, len(b))])
	}
	return pages
}

func foreignStream(magic string) []st.Page {
	return st.Stream(77, st.Paginate(st.FirstPage, 0, signal.Bytes(magic)), st.Paginate(0, 0, signal.Bytes("more")), st.Paginate(st.LastPage, 9, st.RandomBytes(300)))
}

// sweep returns an undamaged Vorbis file. Its first page holds the identification
// header, its second the other two headers, and the rest audio.
func sweep() (data []byte, pages []st.Page) {
	data = st.Testdata("sweep.ogg")
	return data, st.Pages(data)
}

func sweepWithComment(comment []byte) []byte {
	_, pages := sweep()
	setup := st.Packets(pages[1])[1]
	return st.Ogg(st.Stream(1, pages[:1], st.Paginate(0, 0, signal.Bytes("\x03vorbis", comment), setup), pages[2:])...)
}

// variants returns different files that all sound like the sweep.
func variants() map[string][]byte {
	clean, pages := sweep()
	head, tail := st.Ogg(pages[:4]...), st.Ogg(pages[4:]...)
	return map[string][]byte{
		"tags":              signal.Bytes(st.ID3Tag(100), st.ID3Tag(5), clean, "TAG", make([]byte, 125)),
		"junk first":        signal.Bytes("junk", make([]byte, 3000), clean),
		"junk between":      signal.Bytes(head, st.RandomBytes(2047), "OggS\x00", tail),
		"empty page":        st.Ogg(st.Stream(1, pages[:4], []st.Page{{Granule: -1}}, pages[4:])...),
		"skeleton":          st.Ogg(interleaved(foreignStream("fishead\x00"), pages)...),
		"second Vorbis":     st.Ogg(interleaved(pages, st.Stream(99, st.Pages(st.Testdata("surround.ogg"))))...),
		"comment bomb":      sweepWithComment(signal.Bytes(uint32(0), uint32(math.MaxInt32))),
		"then other rate":   signal.Bytes(clean, st.Testdata("surround.ogg")),
		"then Speex":        signal.Bytes(clean, st.Ogg(foreignStream("Speex")...)),
		"first byte a flag": signal.Bytes("W", clean[1:]),
		"flag in a tag":     signal.Bytes("\x01", st.ID3Tag(100)[1:], clean),
		"then a cut link":   signal.Bytes(clean, clean[:2000]),
		"then a link with no start": signal.Bytes(st.Ogg(st.Stream(1, pages)...),
			st.Ogg(st.Stream(1, st.Pages(st.Testdata("surround.ogg")))[1:]...)),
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
	info, got := st.Decode(t, clean)
	st.WantClose(t, got, want, 1)
	if info != (sound.Info{Container: "Ogg", Codec: "Vorbis", Rate: 22050, Channels: 2, FileChannels: 2, Frames: -1, StoredFrames: -1}) {
		t.Errorf("got %+v", info)
	}
}

func TestVariantsGiveTheSameSound(t *testing.T) {
	clean, pages := sweep()
	_, want := st.Decode(t, clean)
	for name, data := range variants() {
		t.Run(name, func(t *testing.T) { st.WantSound(t, data, want) })
	}
	t.Run("chain", func(t *testing.T) {
		st.WantSound(t, signal.Bytes(clean, st.ID3Tag(9), clean, st.Ogg(st.Stream(5, pages)...)), slices.Repeat(want, 3))
	})
	t.Run("tags larger than junk may be", func(t *testing.T) {
		ape := signal.Bytes("APETAGEX", []uint32{2000, sound.MaxJunk + 9999, 0, 1 << 29, 0, 0}, make([]byte, sound.MaxJunk+9999))
		st.WantSound(t, signal.Bytes(ape, clean, st.ID3Tag(sound.MaxJunk+9999), clean), slices.Repeat(want, 2))
	})
}

func TestCoverArtTakesNoMemory(t *testing.T) {
	data := sweepWithComment(st.RandomBytes(3 * sound.MaxOggPacket))
	clean, _ := sweep()
	_, want := st.Decode(t, clean)
	st.WantSound(t, data, want)
	with, without := st.Allocated(func() { signal.Must(sound.OpenBytes(data)) }), st.Allocated(func() { signal.Must(sound.OpenBytes(clean)) })
	if with > without+512<<10 {
		t.Errorf("opening takes %d bytes with cover art, and %d without", with, without)
	}
}

func TestOggDamage(t *testing.T) {
	clean, pages := sweep()
	_, whole := st.Decode(t, clean)
	upTo := func(p st.Page) int { return 2 * int(p.Granule) }
	damagedAt := len(st.Ogg(pages[:5]...)) + 100

	st.WantSound(t, clean[:damagedAt], whole[:upTo(pages[4])])
	st.WantSound(t, signal.Bytes(clean[:damagedAt], make([]byte, sound.MaxJunk), clean[damagedAt:]), whole[:upTo(pages[4])])

	// The frames of a damaged page are dropped, and the rest plays.
	holed := bytes.Clone(clean)
	holed[damagedAt]++
	_, got := st.Decode(t, holed)
	after := len(whole) - upTo(pages[6])
	st.WantClose(t, got[:upTo(pages[4])], whole[:upTo(pages[4])], 0)
	st.WantClose(t, got[len(got)-after:], whole[len(whole)-after:], 0)
}

func TestOggGranulePositions(t *testing.T) {
	clean, _ := sweep()
	_, whole := st.Decode(t, clean)
	for shift, want := range map[int64][]int16{1 << 40: whole, -100: whole[2*100:]} {
		_, pages := sweep()
		for i := range pages[2:] {
			pages[2+i].Granule += shift
		}
		st.WantSound(t, st.Ogg(pages...), want)
	}
	// Whatever the last page claims, it moves the end by less than a packet.
	for _, granule := range []int64{math.MinInt64, -1, 0, math.MaxInt64} {
		_, pages := sweep()
		pages[len(pages)-1].Granule = granule
		if _, got := st.Decode(t, st.Ogg(pages...)); max(len(got)-len(whole), len(whole)-len(got)) > 2*512 {
			t.Errorf("granule %d gives %d samples, not about %d", granule, len(got), len(whole))
		}
	}
}

// The file has tones of amplitude 0.5 in its centre, subwoofer and right rear.
func TestOggSurround(t *testing.T) {
	_, got := st.Decode(t, st.Testdata("surround.ogg"))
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
	falsePages := bytes.Repeat(signal.Bytes("OggS\x00", bytes.Repeat([]byte{255}, 300)), 5000)
	st.WantRefusals(t, map[string]st.Refusal{
		"no page":       st.Malformed(signal.Bytes("OggS", make([]byte, 2000)), "no intact page"),
		"false pages":   st.Malformed(signal.Bytes(falsePages, clean), "no intact page"),
		"too much junk": st.Malformed(signal.Bytes(make([]byte, sound.MaxJunk+2000), clean), "no header"),
		"Speex":         st.Unsupported(st.Ogg(foreignStream("Speex")...), "Speex"),
		"no start":      st.Malformed(st.Ogg(pages[1:]...), "does not start"),
		"cut headers":   st.Malformed(clean[:2000], "in its headers"),
		"no set-up":     st.Malformed(signal.Bytes(st.Ogg(pages[0]), st.Ogg(pages[2:]...)), "set-up header is missing"),
		"no audio":      st.Malformed(st.Ogg(pages[:2]...), "no frames"),
		"empty links":   st.TooLarge(signal.Bytes(bytes.Repeat(st.Ogg(pages[:2]...), 16), clean), "links"),
	})
}

// longStream returns a file of over 4 MiB with correct granule positions. It is
// made of the pages of a short file in random order, with a large packet that is
// not audio in each, so that it is quick to decode.
func longStream(short []byte, serial uint32) []byte {
	pages := st.Pages(short)
	headers, packets := pages[:2], st.Packets(pages[2:]...)
	filler := signal.Bytes("\x03", make([]byte, 9000))
	page := func(choice byte, granule int64) []st.Page {
		first := int(choice) * 9
		return st.Paginate(0, granule, slices.Concat([][]byte{filler}, packets[first:first+9])...)
	}
	// The frames of a page depend only on it and the one before it.
	length := func(parts ...[]st.Page) int64 {
		return signal.Must(signal.Must(sound.OpenBytes(st.Ogg(st.Stream(1, headers, slices.Concat(parts...))...))).Length())
	}
	var frames [4][4]int64
	for a := range byte(4) {
		for b := range byte(4) {
			frames[a][b] = length(page(a, -1), page(b, -1)) - length(page(a, -1))
		}
	}
	stream, granule, previous := [][]st.Page{headers, page(0, -1)}, int64(1_000_000), byte(0)
	for _, random := range st.RandomBytes(500) {
		granule += frames[previous][random%4]
		stream, previous = append(stream, page(random%4, granule)), random%4
	}
	return st.Ogg(st.Stream(serial, stream...)...)
}

func TestSeekInLargeFiles(t *testing.T) {
	vorbis, opus := st.Testdata("sweep.ogg"), st.Testdata("sweep.opus")
	long := longStream(vorbis, 1)
	for name, c := range map[string]struct {
		data     []byte
		maxReads int // for one seek
	}{
		"Vorbis":                  {long, 12},
		"Opus":                    {longStream(opus, 1), 12},
		"chain":                   {signal.Bytes(long, longStream(vorbis, 2)), 35},
		"chain of one file":       {signal.Bytes(long, long), 35},
		"chain of one short file": {bytes.Repeat(signal.Bytes(vorbis, st.ID3Tag(300_000)), 10), 35},
	} {
		t.Run(name, func(t *testing.T) {
			file := &st.File{Data: c.data}
			src := signal.Must(file.Open())
			whole := signal.Must(st.ReadAll(src))
			for _, percent := range []int64{99, 3, 45, 80, 100} {
				file.Reads = 0
				st.WantSeek(t, src, whole, int64(len(whole)/2)*percent/100, 500)
				if file.Reads > c.maxReads {
					t.Errorf("a seek to %d%% took %d reads", percent, file.Reads)
				}
			}
		})
	}
}

func TestShortSeeksIgnoreTimestamps(t *testing.T) {
	st.WantCountedSeeks(t, longStream(st.Testdata("sweep.ogg"), 1))
}

func TestASeekDoesNotPassALinkThatCannotBePlayed(t *testing.T) {
	src := signal.Must(sound.OpenBytes(signal.Bytes(st.Testdata("sweep.ogg"), st.Testdata("surround.opus"), st.Testdata("sweep.ogg"))))
	whole := signal.Must(st.ReadAll(src))
	st.WantSeek(t, src, whole, int64(len(whole)/2)+10_000, 500)
}

func Fuzz(f *testing.F) {
	_, pages := sweep()
	opus := st.Pages(st.Testdata("sweep.opus"))[:3]
	for _, data := range [][]byte{
		st.Ogg(pages[:3]...), st.Ogg(slices.Concat(opus, opus)...), st.Ogg(interleaved(foreignStream("fishead\x00"), opus)...),
		signal.Bytes(st.ID3Tag(5), st.Ogg(opus...), "junk", st.Ogg(opus...)),
	} {
		f.Add(data, true)
		f.Add(data, false)
	}
	f.Fuzz(func(t *testing.T, data []byte, correctChecksums bool) {
		if correctChecksums {
			data = st.Ogg(st.Pages(data)...)
		}
		st.Fuzz(t, data)
	})
}
