package sound

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/goail/goail/adpcm"
)

// oneOfEach returns files of each kind that Load keeps in its own way.
func oneOfEach() [][]byte {
	samples := noise(100_000)
	files := [][]byte{
		riff(monoFmt(tagPCM, 16), chunk("data", samples)),
		riff(extensibleFmt(tagPCM, 6, 8, 0), chunk("data", samples)),
		voc(oldSound(at10kHz, samples[:9999]), silentBlock(at10kHz, 9999), oldSound(at5kHz, samples)),
		adpcmWAV(adpcm.Format{Codec: adpcm.MS, Channels: 3, BlockSize: 500}, randomBytes(99_999)),
	}
	for _, f := range adpcmFormats {
		files = append(files, adpcmWAV(f, randomBytes(140_100)))
	}
	return files
}

func TestAtGivesAnyFrameWithoutAllocating(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, data := range append(oneOfEach(), testdata("sweep.ogg")) {
		info, want := decoded(t, data)
		clip := must(Load(data))
		clipSamples(clip)
		allocs := testing.AllocsPerRun(20, func() {
			frame := random.IntN(clip.Len())
			got, rest := clip.At(frame), want[frame*info.Channels:]
			if len(got) == 0 || len(got)%info.Channels != 0 || len(got) > len(rest) || !slices.Equal(got, rest[:len(got)]) {
				t.Fatalf("%+v: At(%d) is wrong", info, frame)
			}
		})
		if allocs != 0 || clip.At(-1) != nil || clip.At(clip.Len()) != nil {
			t.Errorf("%+v: At allocates %v times, or reaches outside the clip", info, allocs)
		}
	}
}

func TestAtGivesAllOfPCM(t *testing.T) {
	clip := must(Load(riff(monoFmt(tagPCM, 8), chunk("data", asUnsigned8(noise(99_999))))))
	wantClose(t, clip.At(5), noise(99_999)[5:], 0)
}

// Once the frames around a loop's seam are decoded, the bytes are not needed.
func TestSeamOfALoopIsDecodedOnce(t *testing.T) {
	const reach = 1000
	for _, f := range adpcmFormats[:3] {
		for blocks := 1; blocks < 70; blocks++ {
			clip := must(Load(adpcmWAV(f, randomBytes(blocks*f.BlockSize+20))))
			seam := func() (heard []int16) {
				for frame := -reach; frame < reach; frame += 100 {
					heard = append(heard, clip.At((frame + reach*clip.Len()) % clip.Len())[0])
				}
				return heard
			}
			want := seam()
			clear(clip.batches.data)
			wantClose(t, seam(), want, 0)
		}
	}
}

func TestOggUnpacksBesideAt(t *testing.T) {
	data := bytes.Repeat(testdata("sweep.ogg"), 3)
	_, want := decoded(t, data)
	clip := must(Load(data))
	if last := clip.At(clip.Len() - 1000); !clip.Packed() || slices.Max(last) != 0 {
		t.Fatal("Load decoded the whole sample")
	}
	wantClose(t, clip.At(clip.Rate() / 4)[:2], want[clip.Rate()/4*2:][:2], 0)

	var unpackers sync.WaitGroup
	for range 2 {
		unpackers.Go(func() {
			for more := true; more; {
				more = clip.Unpack()
			}
		})
	}
	for frame := 0; clip.Packed(); frame = (frame + 999) % clip.Len() {
		if got := clip.At(frame); !slices.Equal(got, want[2*frame:][:len(got)]) && !slices.Equal(got, silence[:len(got)]) {
			t.Fatalf("At(%d) is neither right nor silent", frame)
		}
	}
	unpackers.Wait()
	wantClose(t, clipSamples(clip), want, 0)
}

func TestSampleSizeLimits(t *testing.T) {
	data := make([]byte, MaxSampleSize+1) // never touched past its header
	copy(data, pack("RIFF....WAVE", monoFmt(tagPCM, 8), "data", uint32(unknownSize)))
	_, err := Load(data)
	wantError(t, err, ErrTooLarge, "limit of 256 MiB")
	_, err = Load(data[:MaxUnpackedSize/2+100])
	wantError(t, err, ErrTooLarge, "unpacks to over 128 MiB")
}
