package main

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/signal"
)

// entry returns the parts of an entry of the archive at path, or nil if the entry is absent.
func entry(t *testing.T, path string, kind hqr.Kind, index int) [][]byte {
	t.Helper()
	file := content(t, path)
	archive, err := hqr.NewReader(bytes.NewReader(file), int64(len(file)), kind)
	if err != nil {
		t.Fatal(err)
	}
	parts, err := archive.Entry(index)
	if err != nil && !errors.Is(err, hqr.ErrAbsent) {
		t.Fatal(err)
	}
	return parts
}

// withJunkEntry adds an entry that is not a sound.
func withJunkEntry(t *testing.T, file []byte, kind hqr.Kind) []byte {
	t.Helper()
	archive, err := hqr.NewReader(bytes.NewReader(file), int64(len(file)), kind)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := archive.Rewrite(&out, map[int][][]byte{archive.Len(): {[]byte("junk")}}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestExtractAndPackLoseNothing(t *testing.T) {
	enter(t, disctest.Files{
		"A.HQR": withJunkEntry(t, archiveOf([]string{"drum"}, nil, []string{"thunder"}, []string{"wind"}), hqr.HQR),
		// The parts of entry 3 are mono and stereo, so they cannot be joined.
		"A.VOX": archiveOf(nil, []string{"drop", "drum", "bird"}, nil, []string{"drum", "menu"}, []string{"bird"}, nil),
	})
	for _, test := range []struct {
		archive, folder, flag string
		files                 []string
	}{
		{"A.HQR", "effects", "--force", []string{"0000.wav", "0002.ogg", "0003.wav", "0004.bin"}},
		{"A.VOX", "lines", "--force", []string{"0001.wav", "0003.1.wav", "0003.2.ogg", "0004.wav"}},
		{"A.VOX", "parts", "--parts", []string{"0001.1.wav", "0001.2.wav", "0001.3.wav", "0003.1.wav", "0003.2.ogg", "0004.wav"}},
	} {
		ailtest(t, "extract", test.flag, test.archive, test.folder).gives(0)
		folderHolds(t, test.folder, test.files...)
		ailtest(t, "pack", "-f", test.archive, test.folder, "copy").gives(0, "0 sounds replaced")
		if !bytes.Equal(content(t, "copy"), content(t, test.archive)) {
			t.Errorf("packing %s changes %s", test.folder, test.archive)
		}
	}
	for path, name := range map[string]string{"effects/0002.ogg": "thunder", "parts/0001.1.wav": "drop", "lines/0004.wav": "bird"} {
		if !bytes.Equal(content(t, path), builtin.Sounds.Read(name)) {
			t.Errorf("%s is not the original file, with its first byte restored", path)
		}
	}
	if !slices.Equal(samples(t, "lines/0001.wav"), slices.Concat(builtinSamples(t, "drop"), builtinSamples(t, "drum"), builtinSamples(t, "bird"))) {
		t.Error("a line of dialogue is not its parts in turn")
	}
}

func TestExtractReplacesNothingUnlessTold(t *testing.T) {
	enter(t, archives.With("out", disctest.Files{"0002.wav": []byte("mine")}).With(".", disctest.Files{"cut.hqr": archives["SAMPLES.HQR"][:5000]}))
	ailtest(t, "extract", "SAMPLES.HQR", "out").gives(exitFailure, "--force")
	folderHolds(t, "out", "0002.wav")
	ailtest(t, "extract", "-f", "SAMPLES.HQR", "out").gives(0, "2 sounds")
	folderHolds(t, "out", "0000.wav", "0002.wav")

	ailtest(t, "extract", "cut.hqr", "new/rescued").gives(exitFailure, "entry 2 of cut.hqr", "cut short")
	folderHolds(t, "new/rescued", "0000.wav")
	ailtest(t, "pack", "cut.hqr", "new/rescued", "copy.hqr").gives(exitFailure, "cannot copy cut.hqr: entry 2")
	holds(t, "SAMPLES.HQR", "VOX", "cut.hqr", "new", "out")
}

func TestPackEffects(t *testing.T) {
	tone := signal.Sine(0.01, 0.5, 10_000)
	var stereo []int16
	for _, sample := range tone {
		stereo = append(stereo, sample, sample)
	}
	enter(t, disctest.Files{"SAMPLES.HQR": archiveOf([]string{"drum"}, nil, []string{"bird"}, []string{"wind"}, []string{"hum"})})
	ailtest(t, "extract", "SAMPLES.HQR", "mod").gives(0)
	for name, data := range (disctest.Files{
		"0 a tone.WAV": signal.WAV(48000, 2, stereo), // beside the extracted 0000.wav
		"1.wav":        builtin.Sounds.Read("drop"),  // for an absent entry, and already in the right format
		"0002.wav":     builtin.Sounds.Read("thunder"),
		"1st take.wav": nil, "4.txt": nil, "._4.wav": nil,
	}) {
		writeFile(t, "mod/"+name, data)
	}
	ailtest(t, "pack", "SAMPLES.HQR", "mod", "NEW.HQR").gives(0, "3 sounds replaced", "1st take.wav is skipped", "4.txt is skipped")

	pcm, info := decoded(t, entry(t, "NEW.HQR", hqr.HQR, 0)[0])
	if snr := signalToNoise(tone, pcm); info.Codec != "IMA ADPCM" || info.Channels != 1 || info.Rate != 48000 || snr < 35 {
		t.Errorf("entry 0 is %+v, with a signal-to-noise ratio of %.1f dB", info, snr)
	}
	if padding := info.StoredFrames - info.Frames; padding > 8 {
		t.Errorf("entry 0 ends with %d frames of padding", padding)
	}
	if !bytes.Equal(entry(t, "NEW.HQR", hqr.HQR, 1)[0], builtin.Sounds.Read("drop")) {
		t.Error("a file of mono IMA ADPCM was encoded again")
	}
	if _, info := decoded(t, entry(t, "NEW.HQR", hqr.HQR, 2)[0]); info.Codec != "IMA ADPCM" {
		t.Errorf("an Ogg file was stored as %s", info.Codec)
	}
	for _, index := range []int{3, 4} {
		if !bytes.Equal(entry(t, "NEW.HQR", hqr.HQR, index)[0], entry(t, "SAMPLES.HQR", hqr.HQR, index)[0]) {
			t.Errorf("entry %d has changed", index)
		}
	}
}

func TestPackSplitsLongDialogueInAPause(t *testing.T) {
	const pauseAt, pauseFrames = 560_000, 3000
	line := signal.Sine(0.01, 0.5, 700_000)
	clear(line[pauseAt:][:pauseFrames])
	enter(t, archives.With("mod", disctest.Files{"0.wav": signal.WAV(22050, 1, line), "1.wav": builtin.Sounds.Read("drum")}))
	ailtest(t, "pack", "VOX/EN_000.VOX", "mod", "NEW.VOX").gives(0, "split into 2 parts")

	var joined []int16
	parts := entry(t, "NEW.VOX", hqr.VOX, 0)
	for i, part := range parts {
		if continued := i < len(parts)-1; len(part) > hqr.EnginePartSize || (part[0] != 0) != continued {
			t.Errorf("part %d has %d bytes and the flag %d", i+1, len(part), part[0])
		}
		pcm, _ := decoded(t, part)
		if i == 0 && (len(pcm) < pauseAt || len(pcm) > pauseAt+pauseFrames) {
			t.Errorf("the line is cut at frame %d", len(pcm))
		}
		joined = append(joined, pcm...)
	}
	if snr := signalToNoise(line, joined); snr < 35 {
		t.Errorf("the parts have %d frames, and a signal-to-noise ratio of %.1f dB", len(joined), snr)
	}
	if parts := entry(t, "NEW.VOX", hqr.VOX, 1); len(parts) != 1 || parts[0][0] != 0 {
		t.Errorf("a line of two parts that was replaced by one has %d", len(parts))
	}
}

func TestPackReplacesOnePart(t *testing.T) {
	enter(t, archives)
	ailtest(t, "extract", "--parts", "EN_000", "EN_000").gives(0)
	writeFile(t, "EN_000/0001.2.wav", builtin.Sounds.Read("bird"))
	ailtest(t, "pack", "EN_000", "EN_000", "NEW.VOX").gives(0, "1 sound replaced")
	if !bytes.Equal(content(t, "NEW.VOX"), archiveOf(nil, []string{"drop", "bird"}, []string{"bird"})) {
		t.Error("the archive is not the old one with that part replaced")
	}
}

func TestPackRefuses(t *testing.T) {
	drum, hum := builtin.Sounds.Read("drum"), builtin.Sounds.Read("hum")
	long := signal.WAV(44100, 1, make([]int16, 30*44100))
	for name, test := range map[string]struct {
		archive, out string
		files        disctest.Files
		messages     []string
	}{
		"too large": {"SAMPLES.HQR", "new", disctest.Files{"0.wav": long},
			[]string{"takes 664636 bytes, which is 64636 more than the 600000", "cut it to 26.5 s, or use --rate 39000"}},
		"every fault at once":  {"SAMPLES.HQR", "new", disctest.Files{"0.wav": []byte("junk"), "3.wav": drum}, []string{"0.wav: malformed", "no entry 3"}},
		"two for one entry":    {"SAMPLES.HQR", "new", disctest.Files{"2.wav": drum, "02 b.wav": hum}, []string{"both for entry 2"}},
		"an effect in parts":   {"SAMPLES.HQR", "new", disctest.Files{"2.1.wav": drum}, []string{"only dialogue has parts"}},
		"a missing part":       {"EN_000", "new", disctest.Files{"1.2.wav": drum}, []string{"none missing"}},
		"over the archive":     {"SAMPLES.HQR", "./SAMPLES.HQR", disctest.Files{"2.wav": drum}, []string{"is an input"}},
		"over the game's copy": {"EN_000", "VOX/EN_000.VOX", disctest.Files{"2.wav": drum}, []string{"is an input"}},
		"to the other kind":    {"SAMPLES.HQR", "new.vox", disctest.Files{"2.wav": drum}, []string{"same kind"}},
		"to an entry":          {"SAMPLES.HQR", "new.hqr:2", disctest.Files{"2.wav": drum}, []string{"same kind"}},
	} {
		t.Run(name, func(t *testing.T) {
			enter(t, archives.With("mod", test.files))
			ailtest(t, "pack", "-f", test.archive, "mod", test.out).gives(exitFailure, test.messages...)
			holds(t, "SAMPLES.HQR", "VOX", "mod")
			for path, want := range archives {
				if !bytes.Equal(content(t, path), want) {
					t.Errorf("%s has changed", path)
				}
			}
		})
	}
	enter(t, archives.With("mod", disctest.Files{"0.wav": long}))
	ailtest(t, "pack", "--rate", "39000", "SAMPLES.HQR", "mod", "new").gives(0, "so others may not play")
}
