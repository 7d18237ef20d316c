package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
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
	ailtest(t, "pack", "VOX/EN_000.VOX", "mod", "NEW.VOX").gives(0, "split into 2 parts", "smaller modes hold less")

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

// sharing returns a copy of an archive in which the entries others have the offset of the entry first.
func sharing(archive []byte, first int, others ...int) []byte {
	archive = slices.Clone(archive)
	for _, other := range others {
		copy(archive[4*other:][:4], archive[4*first:])
	}
	return archive
}

func TestEntriesThatShareASound(t *testing.T) {
	drum, drop, hum := builtin.Sounds.Read("drum"), builtin.Sounds.Read("drop"), builtin.Sounds.Read("hum")
	enter(t, disctest.Files{
		"A.HQR":     sharing(archiveOf([]string{"drum"}, nil, nil, nil, nil, []string{"bird"}), 0, 1, 2, 3, 4),
		"mod/1.wav": drop, "mod/2.wav": hum, "mod/0003.wav": drum,
	})
	ailtest(t, "info", "A.HQR").gives(0, "shares its sound with 1\n     1 ", "shares its sound with 0\n     5 ", "6 sounds")
	ailtest(t, "info", "--json", "A.HQR").hasJSON(0.0, 0, "archive", "entries", 4, "same_as")

	ailtest(t, "pack", "A.HQR", "mod", "B.HQR").gives(0, "0  shares its sound with 1, and is replaced too", "3  keeps the sound", "4 sounds replaced")
	for index, want := range [][]byte{drop, drop, hum, drum, drop} {
		if !bytes.Equal(entry(t, "B.HQR", hqr.HQR, index)[0][1:], want[1:]) {
			t.Errorf("entry %d has another sound", index)
		}
	}
	ailtest(t, "info", "--json", "B.HQR").hasJSON(0.0, 0, "archive", "entries", 4, "same_as")
}

func TestALineThatRunsOnIsReportedAndMended(t *testing.T) {
	good := sharing(archiveOf([]string{"drop", "drum"}, []string{"hum"}, nil, []string{"bird"}), 1, 2)
	bad := bytes.ReplaceAll(good, []byte("\x00IFF"), []byte("RIFF"))
	enter(t, disctest.Files{"GOOD.VOX": good, "BAD.VOX": bad, "none/.keep": nil})
	for archive, want := range map[string]int{"GOOD.VOX": 0, "BAD.VOX": 4} {
		if r := ailtest(t, "info", archive).gives(0); strings.Count(r.out.String(), "runs on into the next line") != want {
			t.Errorf("want %d lines that run on:\n%s", want, &r.out)
		}
	}
	ailtest(t, "pack", "BAD.VOX", "none", "NEW.VOX").gives(0, "3  ran on into the next line, and is mended", "0 sounds replaced")
	if !bytes.Equal(content(t, "NEW.VOX"), good) {
		t.Error("the mended archive is not the good one")
	}
}

// The engine's own backend plays a file as noise if its header claims more data than there is.
func TestPackWritesTrueSizes(t *testing.T) {
	const riffSize, dataSize = 4, 56 // where they are in the header
	want := builtin.Sounds.Read("drum")
	for name, sizes := range map[string][2]uint32{
		"from FFmpeg": {math.MaxUint32, math.MaxUint32}, "from SoX": {0x7ffff034, 0x7ffff000}, "never finalised": {dataSize - 4, 0},
		"one block too many": {uint32(len(want)) + 504, uint32(len(want)) + 452}, "a false RIFF size": {math.MaxUint32, uint32(len(want)) - 60},
	} {
		t.Run(name, func(t *testing.T) {
			file := slices.Clone(want)
			binary.LittleEndian.PutUint32(file[riffSize:], sizes[0])
			binary.LittleEndian.PutUint32(file[dataSize:], sizes[1])
			enter(t, archives.With("mod", disctest.Files{"2.wav": file}))
			for archive, kind := range map[string]hqr.Kind{"SAMPLES.HQR": hqr.HQR, "EN_000": hqr.VOX} {
				ailtest(t, "pack", "-f", archive, "mod", "new").gives(0, "stored with a new header")
				if got := entry(t, "new", kind, 2)[0]; !bytes.Equal(got[1:], want[1:]) {
					t.Errorf("%s gets %d bytes that start with %q", archive, len(got), got[:60])
				}
			}
		})
	}
}

func TestStereoThatCancelsIsRefused(t *testing.T) {
	for gain, code := range map[float64]int{-1: exitFailure, -0.95: exitFailure, -0.5: 0, 0: 0} {
		var stereo []int16
		for _, sample := range signal.Sine(0.01, 0.5, 5000) {
			stereo = append(stereo, sample, int16(gain*float64(sample)))
		}
		enter(t, archives.With("mod", disctest.Files{"2.wav": signal.WAV(22050, 2, stereo)}))
		for _, line := range []string{"pack SAMPLES.HQR mod NEW.HQR", "pack EN_000 mod NEW.VOX", "encode --mono --loop mod/2.wav a.wav", "decode --mono mod/2.wav b.wav"} {
			if r := ailtest(t, strings.Fields(line)...).gives(code); code != 0 {
				r.gives(code, "cancel each other in mono")
				holds(t, "SAMPLES.HQR", "VOX", "mod")
			}
		}
	}
	enter(t, archives.With("mod", disctest.Files{"2.wav": signal.WAV(22050, 2, make([]int16, 100))}))
	ailtest(t, "pack", "SAMPLES.HQR", "mod", "NEW.HQR").gives(0) // Silence is a way to remove a sound.
}
