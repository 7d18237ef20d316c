package sound_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/goail/goail/ail/sound"
	st "github.com/goail/goail/internal/soundtest"
)

func TestOtherFormatsAreNamed(t *testing.T) {
	named := func(name string, head ...any) st.Refusal {
		return st.Unsupported(st.Pack(st.Pack(head...), st.RandomBytes(99)), name)
	}
	st.WantRefusals(t, map[string]st.Refusal{
		"empty":     st.Malformed(nil, "empty"),
		"text":      st.Malformed(st.Pack("no sound"), "no header"),
		"false tag": st.Malformed(st.ID3Tag(100)[:50], "no header"),
		"AAC":       named("AAC", "\xff\xf1\x50"),
		"RIFX":      named("RIFX", "RIFX....WAVE"),
		"AIFF":      named("AIFF", "FORM....AIFC"),
	})
}

func TestMP3IsRefusedWithTheCommandThatConvertsIt(t *testing.T) {
	frames := st.RandomBytes(999)
	for _, data := range [][]byte{
		st.Pack("\xff\xfb\x90", frames),
		st.Pack(st.ID3Tag(999), "\xff\xf3\x90", frames),
		st.Pack(st.ID3Tag(999), make([]byte, 500), "\xff\xfb\x90", frames),
		st.Pack("W", st.ID3Tag(999)[1:], "\xff\xfb\x90", frames),
		st.Pack("W\xfb\x90", make([]byte, 33), "Xing", frames),
		st.RIFF(st.FmtChunk(0x55, 2, 44100, 1, 0), st.Chunk("data", frames)),
	} {
		_, err := sound.OpenBytes(data)
		st.WantError(t, err, sound.ErrMP3, "ffmpeg -i")
		st.WantError(t, err, sound.ErrUnsupported, "MP3")
	}
}

// A faultyFile returns err when a read goes past the end of data.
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
	for _, data := range oneOfEach() {
		intact := st.Must(sound.OpenBytes(data))
		info, whole := intact.Info(), st.Must(st.ReadAll(intact))
		for readErr, want := range map[error]error{io.EOF: nil, errDisk: errDisk} {
			file := &faultyFile{data, readErr}
			src := st.Must(sound.Open(file, int64(len(data))))
			file.data = data[:len(data)-20_001]
			got, err := st.ReadAll(src)
			if !errors.Is(err, want) || len(got) >= len(whole) {
				t.Fatalf("%+v: got %d of %d samples and %v, want %v", info, len(got), len(whole), err, want)
			}
			st.WantClose(t, got, whole[:len(got)], 0)
		}
		if _, err := sound.Open(&faultyFile{data[:30], errDisk}, int64(len(data))); !errors.Is(err, errDisk) {
			t.Errorf("%+v: Open gives %v", info, err)
		}
	}
}

func TestReadNeedsRoomForAFrame(t *testing.T) {
	src := st.Must(sound.OpenBytes(st.Testdata("sweep.ogg")))
	if _, err := src.Read(make([]int16, 1)); !errors.Is(err, io.ErrShortBuffer) {
		t.Errorf("got %v", err)
	}
}

func TestPCM(t *testing.T) {
	samples := st.Noise(40_002)
	for p, data := range map[sound.PCM][]byte{
		{Rate: 8000, Channels: 1, Bits: 8}:   st.AsUnsigned8(samples),
		{Rate: 44100, Channels: 2, Bits: 16}: st.Pack(samples, "odd"),
	} {
		st.WantClose(t, st.Must(st.ReadAll(st.Must(p.Open(bytes.NewReader(data), int64(len(data)))))), samples, 0)
		for _, room := range []int{0, 21, 50_000} {
			dst := make([]int16, room)
			n := min(room, len(samples)) / p.Channels * p.Channels
			st.WantClose(t, dst[:p.Decode(dst, data)*p.Channels], samples[:n], 0)
			if testing.AllocsPerRun(4, func() { p.Decode(dst, data) }) != 0 {
				t.Errorf("%+v: Decode allocates", p)
			}
		}
	}
	for _, p := range []sound.PCM{{Rate: 8000, Channels: 1, Bits: 12}, {Rate: 8000, Bits: 16}, {Rate: 8000, Channels: 9, Bits: 16}} {
		if _, err := p.Open(bytes.NewReader(st.Pack(samples)), 100); err == nil || p.Decode(make([]int16, 99), st.Pack(samples)) != 0 {
			t.Errorf("%+v is accepted", p)
		}
	}
}
