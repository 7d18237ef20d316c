// Package soundtest builds sound files for the tests of each format, and checks
// what package sound makes of them.
package soundtest

import (
	"bytes"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
)

// A File is a file in memory that counts how it is read.
type File struct {
	Data         []byte
	Reads, Bytes int
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	f.Reads++
	f.Bytes += len(p)
	return bytes.NewReader(f.Data).ReadAt(p, offset)
}

// Open opens the file with sound.Open.
func (f *File) Open() (sound.Source, error) { return sound.Open(f, int64(len(f.Data))) }

// ReadAll reads to the end. Its buffer has an odd size, so that it does not hold
// a whole number of stereo frames.
func ReadAll(src sound.Source) (all []int16, err error) {
	buf := make([]int16, 1001)
	for {
		frames, err := src.Read(buf)
		all = append(all, buf[:frames*src.Info().Channels]...)
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return all, err
		}
	}
}

// Decode returns the sound in data. It checks that Open, OpenBytes and Length
// agree about it, and that it is the same after a seek to its start.
func Decode(t testing.TB, data []byte) (sound.Info, []int16) {
	t.Helper()
	src, err := (&File{Data: data}).Open()
	if err != nil {
		t.Fatalf("Open: %v", err)
	}
	length, lengthErr := src.Length()
	samples, err := ReadAll(src)
	if err != nil {
		t.Fatalf("Read: %v", err)
	}
	info := src.Info()
	frames := int64(len(samples) / info.Channels)
	if length != frames || info.Frames != -1 && info.Frames != frames {
		t.Fatalf("Read gave %d frames, Info has %d, and Length gives %d, %v", frames, info.Frames, length, lengthErr)
	}
	inMemory := signal.Must(sound.OpenBytes(data))
	again := make([]int16, len(samples)+info.Channels)
	for range 2 {
		if n := signal.Must(inMemory.Read(again)); !slices.Equal(again[:n*info.Channels], samples) {
			t.Fatal("OpenBytes and Open give different sounds")
		}
		if err := inMemory.SeekFrame(0); err != nil {
			t.Fatal(err)
		}
	}
	return info, samples
}

// WantSound checks that data decodes to exactly those samples, also after a seek.
func WantSound(t *testing.T, data []byte, want []int16) {
	t.Helper()
	info, got := Decode(t, data)
	WantClose(t, got, want, 0)
	WantSeek(t, signal.Must(sound.OpenBytes(data)), want, int64(len(want)/info.Channels*2/3), 1000)
}

// WantSeek seeks to frame and reads up to count frames. It checks them against
// whole, which is all the samples of src.
func WantSeek(t rapid.TB, src sound.Source, whole []int16, frame int64, count int) {
	t.Helper()
	if err := src.SeekFrame(frame); err != nil {
		t.Fatalf("SeekFrame(%d): %v", frame, err)
	}
	channels := src.Info().Channels
	want := whole[int(min(frame, int64(len(whole)/channels)))*channels:]
	got := make([]int16, count*channels)
	n, err := src.Read(got)
	if len(want) == 0 && !errors.Is(err, io.EOF) {
		t.Fatalf("after a seek past the end, Read gives %d, %v", n, err)
	}
	tolerance := 0
	if src.Info().Codec == "Opus" {
		tolerance = 1 // After a seek, the decoder converges to within rounding on music.
	}
	WantClose(t, got[:n*channels], want[:min(len(want), len(got))], tolerance)
}

// WantCountedSeeks damages a large file, so that its timestamps no longer tell
// how many frames come before them. It checks that short seeks forward still land
// where reading does.
func WantCountedSeeks(t *testing.T, data []byte) {
	t.Helper()
	damaged := slices.Clone(data)
	clear(damaged[len(data)/20:][:50_000])
	info, whole := Decode(t, damaged)
	frames := int64(len(whole) / info.Channels)
	for _, step := range []int64{frames / 7, min(frames/2, sound.MaxCountedSeek)} {
		src := signal.Must(sound.OpenBytes(damaged))
		for frame := step; frame < frames+2*step; frame += step {
			// The second seek goes to just beyond what the first has decoded.
			WantSeek(t, src, whole, frame, 500)
			WantSeek(t, src, whole, frame+3000, 500)
		}
	}
	src := signal.Must(sound.OpenBytes(damaged))
	signal.Must(ReadAll(src))
	WantSeek(t, src, whole, frames, 500)
}

// WantClose checks that no sample is further than tolerance from the wanted one.
func WantClose(t rapid.TB, got, want []int16, tolerance int) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d samples, want %d", len(got), len(want))
	}
	for i := range got {
		if d := int(got[i]) - int(want[i]); max(d, -d) > tolerance {
			t.Fatalf("sample %d is %d, want %d", i, got[i], want[i])
		}
	}
}

// WantError checks that err wraps kind, and that its text contains cause.
func WantError(t *testing.T, err, kind error, cause string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want %v naming %q", err, kind, cause)
	}
}

// A Refusal is a file and the error that opening it should give.
type Refusal struct {
	Data  []byte
	kind  error
	cause string
}

// Malformed expects sound.ErrMalformed, with cause in its text.
func Malformed(data []byte, cause string) Refusal { return Refusal{data, sound.ErrMalformed, cause} }

// Unsupported expects sound.ErrUnsupported, with cause in its text.
func Unsupported(data []byte, cause string) Refusal {
	return Refusal{data, sound.ErrUnsupported, cause}
}

// TooLarge expects sound.ErrTooLarge, with cause in its text.
func TooLarge(data []byte, cause string) Refusal { return Refusal{data, sound.ErrTooLarge, cause} }

// WantRefusals runs a subtest for each case.
func WantRefusals(t *testing.T, cases map[string]Refusal) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := (&File{Data: c.Data}).Open()
			WantError(t, err, c.kind, c.cause)
			_, err = sound.OpenBytes(c.Data)
			WantError(t, err, c.kind, c.cause)
		})
	}
}

// Allocated returns the number of bytes that f allocates.
func Allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Fuzz checks what must hold for any input: either it is refused with one of
// the three errors, or reading, measuring and seeking agree about its sound.
// Opening it takes bounded memory either way.
func Fuzz(t *testing.T, data []byte) {
	const longest = 1 << 18 // Longer sounds take too long to compare.
	var src sound.Source
	var err error
	if used := Allocated(func() { src, err = sound.OpenBytes(data) }); used > 64<<20+100*uint64(len(data)) {
		t.Fatalf("%d bytes took %d of memory", len(data), used)
	}
	var length int64
	if err == nil {
		length, err = src.Length()
	}
	switch {
	case errors.Is(err, sound.ErrMalformed) || errors.Is(err, sound.ErrUnsupported) || errors.Is(err, sound.ErrTooLarge):
	case err != nil:
		t.Fatalf("an error of no known kind: %v", err)
	case length > longest:
		signal.Must(src.Read(make([]int16, longest)))
	default:
		info, samples := Decode(t, data)
		if info.Codec != "Opus" { // Damaged Opus need not converge after a seek.
			WantSeek(t, src, samples, length*2/3, 1000)
		}
	}
}
