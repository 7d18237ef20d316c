package sound

import (
	"bytes"
	"errors"
	"slices"
	"testing"
)

// exercise checks that data is refused with a cause, or is the same sound as a
// stream and as a sample, in bounded memory.
func exercise(t *testing.T, data []byte) {
	const longest = 1 << 18 // frames that are worth comparing
	var (
		src              Source
		clip             *Clip
		openErr, loadErr error
	)
	used := allocated(func() {
		src, openErr = openBytes(data)
		clip, loadErr = Load(data)
	})
	if used > 64<<20+100*uint64(len(data)) {
		t.Fatalf("%d bytes took %d of memory", len(data), used)
	}
	for _, err := range []error{openErr, loadErr} {
		if err != nil && !errors.Is(err, ErrMalformed) && !errors.Is(err, ErrUnsupported) && !errors.Is(err, ErrTooLarge) {
			t.Fatalf("a refusal of no known kind: %v", err)
		}
	}
	switch {
	case openErr != nil && loadErr == nil:
		t.Fatalf("only Open refuses it: %v", openErr)
	case openErr != nil:
	case loadErr != nil || clip.Len() > longest:
		must(src.Read(make([]int16, longest)))
	default:
		// A later link that the decoder rejects ends a stream, and is silence in a clip.
		streamed, loaded := must(drain(src)), clipSamples(clip)
		if len(streamed) > len(loaded) || !slices.Equal(append(streamed, make([]int16, len(loaded)-len(streamed))...), loaded) {
			t.Fatal("Load and Open give different sounds")
		}
	}
}

func FuzzWAV(f *testing.F) {
	for _, data := range wavSpellings(noise(20)) {
		f.Add(data)
	}
	for _, format := range adpcmFormats {
		f.Add(adpcmWAV(format, randomBytes(700), chunk("fact", uint32(500))))
	}
	f.Add(riff(extensibleFmt(tagALaw, 6, 8, 0x3F), chunk("data", noise(30))))
	f.Fuzz(exercise)
}

func FuzzVOC(f *testing.F) {
	for _, c := range vocCases(20) {
		f.Add(c.data)
	}
	f.Fuzz(exercise)
}

// withChecksums mends the checksum of everything that looks like a page, so
// that mutations reach the decoder.
func withChecksums(data []byte) []byte {
	data = bytes.Clone(data)
	pages := oggPages{in: inputOf(data)}
	for pages.offset < int64(len(data)) {
		if p, _ := pages.parse(); p.whole != nil {
			le.PutUint32(p.whole[checksumOffset:], pages.checksum(p.whole))
			pages.offset += int64(len(p.whole))
		} else {
			pages.offset += pages.gap()
		}
	}
	return data
}

func FuzzOgg(f *testing.F) {
	_, pages := sweep()
	plain := tiny(func(*tinyVorbis) {})
	seeds := [][]byte{
		mux(pages[:3]...), testdata("surround.ogg"), bookWithNoCodes(), packetThatPanics(),
		pack(id3Tag(5), plain, "junk", plain), mux(interleaved(foreignStream("fishead\x00"), pagesOf(plain))...),
	}
	for _, data := range awkwardBooks() {
		seeds = append(seeds, data)
	}
	for _, c := range falseHeaders() {
		seeds = append(seeds, c.data)
	}
	for _, data := range seeds {
		f.Add(data, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, mend bool) {
		if mend {
			data = withChecksums(data)
		}
		exercise(t, data)
	})
}
