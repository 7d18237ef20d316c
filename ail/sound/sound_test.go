package sound_test

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/need"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

func TestOtherFormatsAreNamed(t *testing.T) {
	named := func(name string, head ...any) st.Refusal {
		return st.Unsupported(signal.Bytes(signal.Bytes(head...), st.RandomBytes(99)), name)
	}
	st.WantRefusals(t, map[string]st.Refusal{
		"empty":     st.Malformed(nil, "empty"),
		"text":      st.Malformed(signal.Bytes("no sound"), "no header"),
		"false tag": st.Malformed(st.ID3Tag(100)[:50], "no header"),
		"AAC":       named("AAC", "\xff\xf1\x50"),
		"RIFX":      named("RIFX", "RIFX....WAVE"),
		"AIFF":      named("AIFF", "FORM....AIFC"),
	})
}

func TestMP3IsRefusedWithTheCommandThatConvertsIt(t *testing.T) {
	frames := st.RandomBytes(999)
	for _, data := range [][]byte{
		signal.Bytes("\xff\xfb\x90", frames),
		signal.Bytes(st.ID3Tag(999), "\xff\xf3\x90", frames),
		signal.Bytes(st.ID3Tag(999), make([]byte, 500), "\xff\xfb\x90", frames),
		signal.Bytes("W", st.ID3Tag(999)[1:], "\xff\xfb\x90", frames),
		signal.Bytes("W", bytes.Repeat(signal.Bytes("\xff\xfb\x90", frames[:414]), 5)[1:]),
		st.RIFF(st.FmtChunk(0x55, 2, 44100, 1, 0), st.Chunk("data", frames)),
	} {
		_, err := sound.OpenBytes(data)
		st.WantError(t, err, sound.ErrMP3, "ffmpeg -i")
		st.WantError(t, err, sound.ErrUnsupported, "MP3")
	}
}

// ffmpeg writes these with no tag or header, and they are known by their frames alone, wherever they are cut.
func TestStreamsWithoutAHeaderAreNamed(t *testing.T) {
	need.Program(t, "ffmpeg")
	for options, name := range map[string]string{
		"-ar 44100 -b:a 320k -id3v2_version 0 -write_xing 0 -f mp3": "MP3", "-ar 22050 -q:a 4 -id3v2_version 0 -f mp3": "MP3",
		"-ar 8000 -id3v2_version 0 -f mp3": "MP3", "-ar 48000 -f mp2": "MP2", "-ar 24000 -b:a 64k -f mp2": "MP2",
		"-f adts": "AAC", "-write_mpeg2 1 -f adts": "AAC",
	} {
		data := signal.Must(exec.Command("ffmpeg", strings.Fields("-f lavfi -i anoisesrc=d=1:seed=1 -ac 2 "+options+" -")...).Output())
		for _, file := range [][]byte{data, data[57:], signal.Bytes("W", data[1:]), signal.Bytes(make([]byte, 300), data)} {
			_, err := sound.OpenBytes(file)
			st.WantError(t, err, sound.ErrUnsupported, "it is "+name)
			if !sound.Recognises(file[:min(len(file), sound.HeadSize)]) {
				t.Errorf("%s is not recognised", options)
			}
		}
	}
}

func TestAFLACStreamIsNotCalledAAC(t *testing.T) {
	flac := st.Testdata("sweep.flac")
	_, err := sound.OpenBytes(flac[max(0, bytes.Index(flac, []byte("\xff\xf8"))):])
	st.WantError(t, err, sound.ErrUnsupported, "FLAC stream without its header")
}

func TestRawSamplesAreNotRecognised(t *testing.T) {
	// A sample of -1025 has the first two bytes of an MP3 frame, and tones repeat themselves as frames do.
	for hz := 50.0; hz < 5000; hz += 50 {
		for _, level := range []float64{0.002, 0.04, 0.2, 0.5, 1} {
			tone := signal.Sine(hz/44100, level, sound.HeadSize/4)
			for _, stereo := range [][]int16{slices.Concat([]int16{-1025, 0x90}, tone, tone), inStereo(tone)} {
				if sound.Recognises(signal.Bytes(stereo)) {
					t.Errorf("%v Hz at %v is taken for a sound file", hz, level)
				}
			}
		}
	}
	for head := range slices.Chunk(st.RandomBytes(200*sound.HeadSize), sound.HeadSize) {
		if sound.Recognises(head) {
			t.Errorf("noise that starts with %x is taken for a sound file", head[:16])
		}
	}
}

// inStereo turns mono into stereo.
func inStereo(mono []int16) (stereo []int16) {
	for _, v := range mono {
		stereo = append(stereo, v, v)
	}
	return stereo
}

func FuzzRecognises(f *testing.F) {
	f.Add(bytes.Repeat([]byte("\xff\xf1\x50\x80\x01\x00\x00\x00"), 4))
	f.Add([]byte("\xff\xf8\x60\x02\x00\x00\x3c"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if src, err := sound.OpenBytes(data); !sound.Recognises(data) && err == nil && src.Info().Container != "Ogg" {
			t.Errorf("it opens as %+v", src.Info())
		}
	})
}

func TestExtension(t *testing.T) {
	for want, infos := range map[string][]sound.Info{
		".wav": {{Container: "WAV"}, {Container: "RF64"}, {Container: "raw"}}, ".voc": {{Container: "VOC"}}, ".flac": {{Container: "FLAC"}},
		".ogg": {{Container: "Ogg", Codec: "Vorbis"}}, ".opus": {{Container: "Ogg", Codec: "Opus"}},
	} {
		for _, info := range infos {
			if got := info.Extension(); got != want {
				t.Errorf("%+v: got %s, want %s", info, got, want)
			}
		}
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
		intact := signal.Must(sound.OpenBytes(data))
		info, whole := intact.Info(), signal.Must(st.ReadAll(intact))
		for readErr, want := range map[error]error{io.EOF: nil, errDisk: errDisk} {
			file := &faultyFile{data, readErr}
			src := signal.Must(sound.Open(file, int64(len(data))))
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
	src := signal.Must(sound.OpenBytes(st.Testdata("sweep.ogg")))
	if _, err := src.Read(make([]int16, 1)); !errors.Is(err, io.ErrShortBuffer) {
		t.Errorf("got %v", err)
	}
}

func TestPCM(t *testing.T) {
	samples := st.Noise(40_002)
	for p, data := range map[sound.PCM][]byte{
		{Rate: 8000, Channels: 1, Bits: 8}:   st.AsUnsigned8(samples),
		{Rate: 44100, Channels: 2, Bits: 16}: signal.Bytes(samples, "odd"),
	} {
		st.WantClose(t, signal.Must(st.ReadAll(signal.Must(p.Open(bytes.NewReader(data), int64(len(data)))))), samples, 0)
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
		if _, err := p.Open(bytes.NewReader(signal.Bytes(samples)), 100); err == nil || p.Decode(make([]int16, 99), signal.Bytes(samples)) != 0 {
			t.Errorf("%+v is accepted", p)
		}
	}
}
