package sound

import (
	"bytes"
	"errors"
	"io"
	"math/bits"
	"testing"
)

func TestOtherFormatsAreNamed(t *testing.T) {
	named := func(name string, head ...any) refusal {
		return refusal{pack(pack(head...), randomBytes(99)), ErrUnsupported, name}
	}
	wantRefusals(t, map[string]refusal{
		"empty":      {nil, ErrMalformed, "empty"},
		"text":       {pack("no sound"), ErrMalformed, "no header"},
		"false tag":  {id3Tag(100)[:50], ErrMalformed, "no header"},
		"MP3":        named("MP3", "\xff\xfb\x90"),
		"tagged MP3": named("MP3", id3Tag(999), "\xff\xf3\x90"),
		"AAC":        named("AAC", "\xff\xf1\x50"),
		"FLAC":       named("FLAC", "fLaC"),
		"RIFX":       named("RIFX", "RIFX....WAVE"),
		"AIFF":       named("AIFF", "FORM....AIFC"),
	})
}

// A faultyFile holds less than it did, and gives err past that.
type faultyFile struct {
	data []byte
	err  error
}

func (f *faultyFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := bytes.NewReader(f.data).ReadAt(p, offset)
	if err != nil {
		err = f.err
	}
	return n, err
}

func TestFileThatShrinksOrFails(t *testing.T) {
	errDisk := errors.New("disk on fire")
	for _, data := range append(oneOfEach(), bytes.Repeat(testdata("sweep.ogg"), 8)) {
		info, whole := decoded(t, data)
		for readErr, want := range map[error]error{io.EOF: nil, errDisk: errDisk} {
			file := &faultyFile{data, readErr}
			src := must(Open(file, int64(len(data))))
			file.data = data[:len(data)-20_001]
			got, err := drain(src)
			if !errors.Is(err, want) || len(got) >= len(whole) {
				t.Fatalf("%+v: got %d of %d samples and %v, want %v", info, len(got), len(whole), err, want)
			}
			wantClose(t, got, whole[:len(got)], 0)
		}
		if _, err := Open(&faultyFile{data[:30], errDisk}, int64(len(data))); !errors.Is(err, errDisk) {
			t.Errorf("%+v: Open gives %v", info, err)
		}
	}
}

func TestReadDoesNotAllocate(t *testing.T) {
	for _, data := range oneOfEach() {
		_, whole := decoded(t, data)
		buf := make([]int16, len(whole)/2) // one half warms up
		src := must(openBytes(data))
		if allocs := testing.AllocsPerRun(1, func() { must(src.Read(buf)) }); allocs != 0 {
			t.Errorf("%+v: %v allocations", src.Info(), allocs)
		}
	}
}

func TestReadNeedsRoomForAFrame(t *testing.T) {
	src := must(openBytes(testdata("sweep.ogg")))
	if _, err := src.Read(make([]int16, 1)); !errors.Is(err, io.ErrShortBuffer) {
		t.Errorf("got %v", err)
	}
}

// An endlessFile is zeros after its head, and counts the bytes read.
type endlessFile struct {
	head []byte
	read int
}

func (f *endlessFile) ReadAt(p []byte, offset int64) (int, error) {
	clear(p)
	copy(p, f.head[min(offset, int64(len(f.head))):])
	f.read += len(p)
	return len(p), nil
}

func TestOpenCostsTheSameForAnyLength(t *testing.T) {
	for _, head := range [][]byte{
		pack("RIFF....WAVE", fmtChunk(tagIMA, 2, 44100, 2048, 4), "data", uint32(unknownSize)),
		voc(bytes.Repeat(oldSound(at10kHz, noise(1000)), 1000)),
		bytes.Repeat(testdata("sweep.ogg"), 100),
	} {
		file := &endlessFile{head: head}
		if used := allocated(func() { must(Open(file, 1<<40)) }); used > 2<<20 || file.read > 4*pieceSize {
			t.Errorf("%q: Open read %d bytes and allocated %d", head[:4], file.read, used)
		}
	}
}

func TestPCM(t *testing.T) {
	samples := noise(40_002)
	swapped := mapped(samples, func(v int16) uint16 { return bits.ReverseBytes16(uint16(v)) })
	for p, data := range map[PCM][]byte{
		{8000, 1, 8, false}:   asUnsigned8(samples),
		{44100, 2, 16, false}: pack(samples, "odd"),
		{44100, 2, 16, true}:  pack(swapped),
	} {
		wantClose(t, must(drain(must(p.Open(bytes.NewReader(data), int64(len(data)))))), samples, 0)
		for _, room := range []int{0, 21, 50_000} {
			dst := make([]int16, room)
			n := min(room, len(samples)) / p.Channels * p.Channels
			wantClose(t, dst[:p.Decode(dst, data)*p.Channels], samples[:n], 0)
			if testing.AllocsPerRun(1, func() { p.Decode(dst, data) }) != 0 {
				t.Errorf("%+v: Decode allocates", p)
			}
		}
	}
	for _, p := range []PCM{{8000, 1, 12, false}, {8000, 0, 16, false}, {8000, 9, 16, false}} {
		if _, err := p.Open(bytes.NewReader(pack(samples)), 100); err == nil || p.Decode(make([]int16, 99), pack(samples)) != 0 {
			t.Errorf("%+v is accepted", p)
		}
	}
}
