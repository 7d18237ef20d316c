package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func testdata(name string) []byte {
	return must(os.ReadFile(filepath.Join("..", "..", "testdata", name)))
}

// pack joins strings, and numbers of fixed size or slices of them.
func pack(parts ...any) (b []byte) {
	for _, part := range parts {
		if text, ok := part.(string); ok {
			part = []byte(text)
		}
		b = must(binary.Append(b, le, part))
	}
	return b
}

func randomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

// noise returns samples that 8 bits hold exactly.
func noise(n int) []int16 {
	samples := make([]int16, n)
	for i, b := range randomBytes(n) {
		samples[i] = int16(b) << 8
	}
	return samples
}

func mapped[T any](samples []int16, f func(int16) T) (out []T) {
	for _, v := range samples {
		out = append(out, f(v))
	}
	return out
}

func asUnsigned8(samples []int16) []byte {
	return mapped(samples, func(v int16) byte { return byte(v>>8) + 128 })
}

func openBytes(data []byte) (Source, error) {
	return Open(bytes.NewReader(data), int64(len(data)))
}

// drain reads to the end, in pieces that are not whole stereo frames.
func drain(src Source) (all []int16, err error) {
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

func clipSamples(c *Clip) (all []int16) {
	for c.Packed() {
		c.Unpack()
	}
	for len(all) < c.Len()*c.Channels() {
		all = append(all, c.At(len(all)/c.Channels())...)
	}
	return all
}

// decoded returns the sound in data, having checked that Open, Load and Length
// agree on it.
func decoded(t testing.TB, data []byte) (Info, []int16) {
	t.Helper()
	src, err := openBytes(data)
	if err != nil {
		t.Fatalf("Open: %v", err)
	}
	info := src.Info()
	samples, err := drain(src)
	if err != nil {
		t.Fatalf("Read: %v", err)
	}
	frames := int64(len(samples) / info.Channels)
	if info.Frames != -1 && info.Frames != frames {
		t.Fatalf("Info has %d frames, Read gave %d", info.Frames, frames)
	}
	if length, err := Length(bytes.NewReader(data), int64(len(data))); length != frames {
		t.Fatalf("Length = %d, %v; Read gave %d frames", length, err, frames)
	}
	reused := bytes.Clone(data)
	clip, err := Load(reused)
	if err != nil {
		t.Fatalf("Load: %v", err)
	}
	clear(reused)
	if clip.Rate() != info.Rate || clip.Channels() != info.Channels || !slices.Equal(clipSamples(clip), samples) {
		t.Fatal("Load and Open give different sounds")
	}
	return info, samples
}

func wantSound(t *testing.T, data []byte, want []int16) {
	t.Helper()
	_, got := decoded(t, data)
	wantClose(t, got, want, 0)
}

func wantClose(t *testing.T, got, want []int16, tolerance int) {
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

func wantError(t *testing.T, err, kind error, cause string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want %v naming %q", err, kind, cause)
	}
}

type refusal struct {
	data  []byte
	kind  error
	cause string
}

func wantRefusals(t *testing.T, cases map[string]refusal) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			_, err := openBytes(c.data)
			wantError(t, err, c.kind, c.cause)
			_, err = Load(c.data)
			wantError(t, err, c.kind, c.cause)
			_, err = Length(bytes.NewReader(c.data), int64(len(c.data)))
			wantError(t, err, c.kind, c.cause)
		})
	}
}

// allocated returns the bytes that f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
