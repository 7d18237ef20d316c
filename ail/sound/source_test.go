package sound_test

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail/sound"
	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

func wav(tag, channels, blockSize, bits uint16, size int) []byte {
	return st.RIFF(st.FmtChunk(tag, channels, 22050, blockSize, bits), st.Chunk("data", st.RandomBytes(size)))
}

// voc returns a file of 8-bit blocks of 1,000 frames.
func voc(blocks int) []byte {
	block := signal.Bytes(uint32(1002<<8|1), "\xd3\x00", st.RandomBytes(1000))
	return signal.Bytes("Creative Voice File\x1a", []uint16{26, 0x010A, 0x1129}, bytes.Repeat(block, blocks))
}

// twice returns two copies of a test file, with junk between them.
func twice(name string) []byte {
	return signal.Bytes(st.Testdata(name), make([]byte, 100_000), st.Testdata(name))
}

// oneOfEach returns a file for each way of decoding. Each is longer than the
// first read that Open makes.
func oneOfEach() map[string][]byte {
	return map[string][]byte{
		"16-bit":    wav(1, 2, 4, 16, 200_000),
		"surround":  wav(1, 6, 18, 24, 200_000),
		"IMA ADPCM": wav(17, 1, 512, 4, 100_100),
		"MS ADPCM":  wav(2, 2, 1024, 4, 100_100),
		"VOC":       voc(100),
		"FLAC":      twice("sweep.flac"),
		"Vorbis":    twice("sweep.ogg"),
		"Opus":      twice("sweep.opus"),
	}
}

func TestReadingAfterASeekEqualsReadingFromTheStart(t *testing.T) {
	for name, data := range oneOfEach() {
		t.Run(name, func(t *testing.T) {
			info, whole := st.Decode(t, data)
			frames := int64(len(whole) / info.Channels)
			// One source serves all the cases, so each starts where the last ended.
			src := signal.Must((&st.File{Data: data}).Open())
			rapid.Check(t, func(t *rapid.T) {
				frame := rapid.OneOf(rapid.Int64Range(0, frames), rapid.Int64Range(frames-2, math.MaxInt64)).Draw(t, "frame")
				if frame < frames && rapid.Bool().Draw(t, "counted from the end") {
					frame = frames - 1 - frame
				}
				st.WantSeek(t, src, whole, frame, rapid.IntRange(1, 5000).Draw(t, "count"))
			})
		})
	}
}

func TestLengthAndAFailedSeekLeaveThePositionAlone(t *testing.T) {
	for name, data := range oneOfEach() {
		t.Run(name, func(t *testing.T) {
			file := &st.File{Data: data}
			src := signal.Must(file.Open())
			info, whole := src.Info(), signal.Must(st.ReadAll(signal.Must(sound.OpenBytes(data))))
			signal.Must(src.Read(make([]int16, 5000*info.Channels)))
			signal.Must(src.Length())
			reads := file.Reads
			if signal.Must(src.Length()) != int64(len(whole)/info.Channels) || file.Reads != reads {
				t.Error("Length does not remember its answer")
			}
			if src.SeekFrame(-1) == nil {
				t.Error("a seek to frame -1 succeeds")
			}
			st.WantClose(t, signal.Must(st.ReadAll(src)), whole[5000*info.Channels:], 0)
		})
	}
}

// Vorbis and FLAC are left out because their libraries allocate for each packet.
func TestReadDoesNotAllocate(t *testing.T) {
	files := oneOfEach()
	for _, name := range []string{"VOC", "Opus"} {
		src := signal.Must(sound.OpenBytes(files[name]))
		buf := make([]int16, 4000)
		signal.Must(src.Read(buf))
		if allocs := testing.AllocsPerRun(1, func() { signal.Must(src.Read(buf)) }); allocs != 0 {
			t.Errorf("%s: %v allocations", name, allocs)
		}
	}
}

// WAV samples are decoded on the audio thread, which must not allocate.
func TestWAVInMemoryAllocatesLittleAndOnlyWhenOpened(t *testing.T) {
	buf := make([]int16, 50_000)
	for _, c := range []struct {
		data  []byte
		limit uint64
	}{
		{wav(1, 1, 2, 16, 1<<20), 2 << 10}, {wav(1, 6, 18, 24, 1<<20), 6 << 10},
		{wav(17, 1, 512, 4, 1100), 8 << 10}, {wav(17, 1, 512, 4, 1<<20), 36 << 10},
	} {
		if used := st.Allocated(func() { signal.Must(sound.OpenBytes(c.data)) }); used > c.limit {
			t.Errorf("opening took %d bytes, want at most %d", used, c.limit)
		}
		// AllocsPerRun does not count its first call, so each call has a new source.
		sources := []sound.Source{signal.Must(sound.OpenBytes(c.data)), signal.Must(sound.OpenBytes(c.data))}
		allocs := testing.AllocsPerRun(1, func() {
			for _, size := range []int{len(buf), 2, 4096} {
				signal.Must(sources[0].Read(buf[:size]))
				_ = sources[0].SeekFrame(int64(size % 777))
			}
			sources = sources[1:]
		})
		if allocs != 0 {
			t.Errorf("reading and seeking made %v allocations", allocs)
		}
	}
}

// On slow storage, the number of reads decides how long opening takes and
// whether music breaks up.
func TestFilesAreReadInFewLargePieces(t *testing.T) {
	files := oneOfEach()
	files["long"] = wav(1, 2, 4, 16, 4<<20)
	files["chunk after the samples"] = signal.Bytes(files["long"], st.Chunk("LIST", "INFO"))
	for name, data := range files {
		file := &st.File{Data: data}
		src := signal.Must(file.Open())
		signal.Must(src.Read(make([]int16, 2000)))
		if file.Reads > 2 || file.Bytes > 128<<10 {
			t.Errorf("%s: starting took %d reads of %d bytes", name, file.Reads, file.Bytes)
		}
		signal.Must(st.ReadAll(src))
		if file.Reads > 3+len(data)/200_000 || file.Bytes > len(data)+100 {
			t.Errorf("%s: %d bytes took %d reads of %d bytes", name, len(data), file.Reads, file.Bytes)
		}
	}
}
