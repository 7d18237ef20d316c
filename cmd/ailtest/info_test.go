package main

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/internal/wavfile"
)

func TestInfo(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip().With("loose", archives).With(".", disctest.Files{"bad.hqr": archives["SAMPLES.HQR"][:5000]}))
	ailtest(t, "info", "@theme", "@wind").gives(0, "@theme: 0:15.90, Ogg, Vorbis, 22050 Hz, stereo, 350595 frames",
		"@wind: 0:02.50, WAV, MS ADPCM in 512-byte blocks, 22050 Hz, mono, 55125 frames")
	for _, name := range []string{"DISC.cue", "DISC.bin"} {
		ailtest(t, "info", name).gives(0, "track 1    data, MODE1/2352", "track 7    0:00.05", `labelled "LBA2"`, "DISC.bin/TWINSEN/VOX/EN_000.VOX")
	}
	for _, dir := range []string{"loose/", "DISC.bin/twinsen/"} {
		ailtest(t, "info", dir+"samples.hqr", dir+"vox/en_000.vox").gives(0, "     2  0:00.60", "2 sounds, 1 absent", "     1  0:00.50", "in 2 parts")
	}
	ailtest(t, "info", "bad.hqr", "@drum").gives(exitFailure, "     2  not a valid archive: the data is cut short", "1 of its entries", "@drum: ")
}

// jsonAt parses what a run printed, and follows a path of keys and indexes into it.
func (r *run) jsonAt(path ...any) any {
	r.t.Helper()
	var value any
	if err := json.Unmarshal(r.out.Bytes(), &value); err != nil {
		r.t.Fatalf("%v in:\n%s", err, &r.out)
	}
	for _, step := range path {
		if index, ok := step.(int); ok {
			value = value.([]any)[index]
		} else {
			value = value.(map[string]any)[step.(string)]
		}
	}
	return value
}

// hasJSON checks the value at a path. JSON's numbers are float64.
func (r *run) hasJSON(want any, path ...any) {
	r.t.Helper()
	if got := r.jsonAt(path...); !reflect.DeepEqual(got, want) {
		r.t.Errorf("ailtest %q: %v is %#v, want %#v", r.args, path, got, want)
	}
}

func TestInfoAsJSON(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip())
	r := ailtest(t, "info", "--json", "@wind", "EN_000", "DISC.cue", "no\nsuch").gives(exitFailure)
	r.hasJSON(map[string]any{
		"seconds": 2.5, "container": "WAV", "codec": "MS ADPCM", "bits": 4.0, "block_size": 512.0,
		"rate": 22050.0, "channels": 1.0, "frames": 55125.0, "parts": 1.0, "peak_db": -7.9, "level_db": -21.2, // as SoX measures them
	}, 0, "sound")
	r.hasJSON(1.0, 1, "archive", "absent")
	r.hasJSON(1.0, 1, "archive", "entries", 0, "number")
	r.hasJSON(2.0, 1, "archive", "entries", 0, "sound", "parts")
	r.hasJSON("MODE1/2352", 2, "disc", "tracks", 0, "mode")
	r.hasJSON(44100.0, 2, "disc", "tracks", 6, "sound", "rate")
	r.hasJSON("LBA2", 2, "disc", "label")
	r.hasJSON("no\nsuch", 3, "name")
	if r.jsonAt(3, "error") == nil {
		t.Error("a missing file has no error")
	}
}

func TestInfoMeasuresTheSoundsInAFolder(t *testing.T) {
	enter(t, archives.With("pack", disctest.Files{
		"a.wav": signal.WAV(8000, 1, signal.Sine(0.01, 0.5, 800)), "vox/EN_000/1.WAV": signal.WAV(8000, 2, []int16{-32768, 0}),
		"z.wav": signal.WAV(8000, 1, []int16{0}), "._a.wav": nil, "notes.txt": nil,
	}).With("EN_000", disctest.Files{"notes.txt": nil}))
	ailtest(t, "info", "pack").gives(0, "800 frames, peak -6.0 dB, level -9.0 dB", "1 frame, peak 0.0 dB, level -3.0 dB", "1 frame, silent")
	r := ailtest(t, "info", "--json", "pack", "./EN_000").gives(exitFailure, "no sound files in ./EN_000")
	r.hasJSON(-9.0, 0, "sound", "level_db")
	r.hasJSON(0.0, 1, "sound", "peak_db")
	r.hasJSON(-200.0, 2, "sound", "level_db")
	ailtest(t, "info", "EN_000").gives(0, "an archive")
	t.Chdir("pack")
	ailtest(t, "info", "vox/EN_000").gives(0, "1 frame")
}

func TestInfoSaysWhy24BitsIn32AreQuiet(t *testing.T) {
	for peak, wantNote := range map[int32]bool{1 << 22: true, 1 << 28: false} {
		data := signal.Bytes([]int32{peak, -peak, 1 << 8})
		header, _ := wavfile.Header(int64(len(data)), wavfile.Chunk("fmt ", wavfile.Format{Tag: 1, Channels: 1, Rate: 8000, ByteRate: 32000, BlockSize: 4, Bits: 24}))
		enter(t, disctest.Files{"in.wav": append(header, data...)})
		if note := ailtest(t, "info", "--json", "in.wav").gives(0).jsonAt(0, "sound", "note"); (note != nil) != wantNote {
			t.Errorf("with a peak of %d, the note is %v", peak, note)
		}
	}
}
