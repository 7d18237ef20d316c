package disc_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/soundtest"
)

func raw(piece string) []byte { return disctest.Bytes(disctest.Tone(piece), binary.LittleEndian) }
func wav(piece string) []byte { return disctest.WAV(disctest.Tone(piece)) }

func TestLayoutsOfTracks(t *testing.T) {
	const one, two = "TADPCM1", "TADPCM2"
	cooked := disctest.ISO(nil) // 19 sectors
	image, gap := disctest.Raw(cooked, 1), make([]byte, 2*disctest.RawSector)
	separate := func(a, b string) string {
		return "FILE " + a + "\nTRACK 02 AUDIO\nINDEX 01 00:00:00\nFILE " + b + "\nTRACK 03 AUDIO\nINDEX 01 00:00:00"
	}
	const gapped = "TRACK 02 AUDIO\nINDEX 00 0:0:19\nINDEX 01 0:0:21\nINDEX 02 0:0:22\nTRACK 03 AUDIO\nINDEX 00 0:0:25\nINDEX 01 0:0:27"
	for name, c := range map[string]struct {
		cue    string
		folder files
	}{
		"gaps in the image":            {gapped, files{"DISC.bin": slices.Concat(image, gap, raw(one), gap, raw(two))}},
		"audio after cooked data":      {gapped, files{"DISC.bin": slices.Concat(cooked, gap, raw(one), gap, raw(two))}},
		"a file for each":              {separate("2.bin BINARY", "3.bin"), files{"2.bin": raw(one), "3.bin": raw(two)}},
		"cooked, with WAV files":       {separate("2.wav WAVE", "3.wav WAVE"), files{"DISC.bin": cooked, "2.WAV": wav(one), "3.wav": wav(two)}},
		"misnamed kinds":               {separate("2.bin BINARY", "3.x MP3"), files{"2.bin": wav(one), "3.x": wav(two)}},
		"accents as macOS stores them": {separate("The\u0300me.wav", "\u00c9t\u00e9.wav"), files{"Th\u00e8me.wav": wav(one), "e\u0301te\u0301.flac": wav(two)}},
		"a folder with the old name":   {separate("2.wav WAVE", "3.wav WAVE"), files{"2.wav/x": nil, "2.flac": wav(one), "3.wav": wav(two)}},
		"compressed later":             {separate("2.wav WAVE", "3.bin BINARY"), files{"2.ogg": wav(one), "3.wav": wav(two)}},
		"legacy names": {separate("Pi\xe8ce 2.wav WAVE", "\xd2\xf0\xe5\xea 3.wav WAVE"),
			files{"Pièce 2.wav": wav(one), "Трек 3.wav": wav(two)}},
		"one WAV for both": {
			"FILE all.wav WAVE\nTRACK 02 AUDIO\nINDEX 01 0:0:4\nTRACK 03 AUDIO\nINDEX 01 0:0:8",
			files{"all.wav": disctest.WAV(slices.Concat(disctest.Tone("LOGADPCM"), disctest.Tone(one), disctest.Tone(two)))}},
		"files without an INDEX":       {"FILE 2.bin BINARY\nTRACK 02 AUDIO\nFILE 3.wav WAVE\nTRACK 03 AUDIO", files{"2.bin": raw(one), "3.wav": wav(two)}},
		"converted to FLAC and Opus":   {separate("2.wav WAVE", "3.mp3 MP3"), files{"2.flac": wav(one), "2.ogg": wav(two), "3.mp3": nil, "3.opus": wav(two)}},
		"in subfolders":                {separate(`"cd audio\A\t.wav" WAVE`, "./b/t.wav WAVE"), files{"CD Audio/a/T.ogg": wav(one), "B/t.wav": wav(two), "t.wav": nil}},
		"moved out of their subfolder": {separate(`audio\2.wav WAVE`, `C:\audio\3.wav WAVE`), files{"audio/x": nil, "2.wav": wav(one), "3.wav": wav(two)}},
		"subchannel in every file": {separate("2.bin BINARY", "3.bin BINARY"), files{
			"DISC.bin": disctest.WithSubchannel(image), "2.bin": disctest.WithSubchannel(raw(one)), "3.bin": disctest.WithSubchannel(raw(two))}},
		"subchannel in the image only": {separate("2.bin BINARY", "3.bin BINARY"), files{
			"DISC.bin": disctest.WithSubchannel(image), "2.bin": raw(one), "3.bin": raw(two)}},
		"gaps appended": {
			"FILE 2.bin BINARY\nTRACK 02 AUDIO\nINDEX 01 0:0:0\nTRACK 03 AUDIO\nINDEX 00 0:0:4\nFILE 3.wav WAVE\nINDEX 01 0:0:0",
			files{"2.bin": append(raw(one), gap...), "3.wav": wav(two)}},
	} {
		t.Run(name, func(t *testing.T) {
			d := open(t, files{"DISC.bin": image, "DISC.cue": []byte(dataTrack + c.cue)}.With("", c.folder), "DISC.bin")
			hasTracks(t, d, one, two)
			if frames, err := openTrack(t, d, 3).Length(); frames != disctest.PieceFrames || err != nil {
				t.Errorf("the length is %d, %v", frames, err)
			}
		})
	}
}

func TestTracksThatMustNotPlay(t *testing.T) {
	folder := files{
		"DISC.bin": append(disctest.Raw(disctest.ISO(nil), 1), raw("TADPCM1")...),
		"a.wav":    wav("TADPCM1"), "m.mp3": append([]byte("ID3\x03"), make([]byte, 5000)...), "bare.wav": raw("TADPCM1"),
		"é.wav": wav("TADPCM1"), "è.wav": wav("TADPCM2"), "x é.wav": wav("TADPCM1"),
	}
	const second = "\nTRACK 02 AUDIO\nINDEX 01 "
	const third = "\nTRACK 03 AUDIO\nINDEX 01 "
	for cue, cause := range map[string]string{
		"":                                    "no such track",
		"TRACK 02 MODE1/2352\nINDEX 1 0:0:19": "data track",
		second + "0:0:18":                     "inside the file system's 19 sectors",
		second + "0:0:23":                     "past the end",
		"FILE a.wav" + second + "0:0:0" + third + "0:0:0":                       "after the previous INDEX",
		"FILE a.wav WAVE" + second + "0:0:4":                                    "past the end",
		"FILE b.wav WAVE" + second + "0:0:0":                                    `"b.wav" is not beside`,
		"FILE ê.wav WAVE" + second + "0:0:0":                                    "is not beside",
		"FILE m.mp3" + second + "0:0:0":                                         "m.mp3: ",
		"FILE m.wav" + second + "0:0:0":                                         "m.mp3: ",
		"FILE bare.wav" + second + "0:0:0":                                      "bare.wav: ",
		"FILE \xe9.wav" + second + "0:0:0":                                      "save the cue sheet as UTF-8",
		"FILE 1/a.wav" + second + "0:0:0\nFILE 2/a.wav" + third + "0:0:0":       "would both be",
		"FILE x \xe8.wav" + second + "0:0:0\nFILE x \xe9.wav" + third + "0:0:0": "would both be",
	} {
		_, err := open(t, folder.With("", files{"DISC.cue": []byte(dataTrack + cue)}), "DISC.cue").OpenTrack(2)
		disctest.Refused(t, err, "track 2 of DISC.cue", cause)
	}
}

func TestASheetNeverLeadsOutsideItsFolder(t *testing.T) {
	dir := files{"secret.wav": wav("TADPCM1"), "rip/sub/x": nil}.Write(t)
	paths := []string{"../secret.wav", `..\secret.wav`, "sub/../../secret.wav", filepath.Join(dir, "secret.wav"), "rip/../secret.wav"}
	if os.Symlink(dir, filepath.Join(dir, "rip", "link")) == nil {
		paths = append(paths, "link/secret.wav")
	}
	for _, path := range paths {
		sheet := filepath.Join(dir, "rip", "a.cue")
		if err := os.WriteFile(sheet, []byte(`FILE "`+path+`" WAVE`+"\nTRACK 1 AUDIO"), 0o600); err != nil {
			t.Fatal(err)
		}
		d, err := disc.Open(nil, sheet)
		if err != nil {
			t.Fatal(err)
		}
		_, err = d.OpenTrack(1)
		disctest.Refused(t, err, `"secret.wav" is not beside`)
	}
}

func TestRunOutBeforeTheFirstAudioTrack(t *testing.T) {
	const sector = disctest.RawSector
	music, silence := slices.Repeat(raw("TADPCM1"), 10), make([]byte, 3*sector)
	loudTone := make([]int16, 2*2*disctest.SectorFrames)
	for i := range loudTone {
		loudTone[i] = int16(32767 * math.Cos(float64(i/2)*1.9))
	}
	for name, c := range map[string]struct {
		before, rest []byte
		dropped      bool
	}{
		"five sectors":             {soundtest.RandomBytes(5 * sector), silence, true},
		"one sector":               {soundtest.RandomBytes(sector), silence[:sector], true},
		"moved by a read offset":   {append(make([]byte, 120), soundtest.RandomBytes(4*sector+700)...), silence, true},
		"with no silence after it": {soundtest.RandomBytes(5 * sector), nil, false},
		"a second of noise":        {soundtest.RandomBytes(75 * sector), silence, false},
		"music, then silence":      {raw("TADPCM2"), silence, false},
		"noise, then music":        {append(soundtest.RandomBytes(sector), raw("TADPCM2")...), silence, false},
		"a loud, high tone":        {disctest.Bytes(loudTone, binary.LittleEndian), silence, false},
	} {
		whole := slices.Concat(c.before, c.rest, music)
		samples := make([]int16, len(whole)/2)
		if _, err := binary.Decode(whole, binary.LittleEndian, samples); err != nil {
			t.Fatal(err)
		}
		want := samples
		if c.dropped {
			want = samples[len(c.before)/2:]
		}
		for form, data := range map[string][]byte{"raw": whole, "big-endian": disctest.Bytes(samples, binary.BigEndian), "WAV": disctest.WAV(samples)} {
			cue := dataTrack + "FILE 2.bin BINARY\nTRACK 02 AUDIO\nFILE 3.bin BINARY\nTRACK 03 AUDIO"
			d := open(t, files{"DISC.cue": []byte(cue), "2.bin": data, "3.bin": data}, "DISC.cue")
			first := openTrack(t, d, 2)
			frames, err := first.Length()
			if got := disctest.Samples(t, first); !slices.Equal(got, want) || int(frames) != len(want)/2 || err != nil {
				t.Errorf("%s, %s: %d frames and a length of %d, %v; want %d", name, form, len(got)/2, frames, err, len(want)/2)
			}
			if !slices.Equal(disctest.Samples(t, openTrack(t, d, 3)), samples) {
				t.Errorf("%s, %s: a later track was changed", name, form)
			}
		}
	}
}

func TestRunOutInARipThatLeavesOutTheDataTrack(t *testing.T) {
	silence := make([]byte, disctest.RawSector)
	track := slices.Concat(soundtest.RandomBytes(5*disctest.RawSector), silence, raw("TADPCM1"))
	// Track 1 of a music CD has no data track before it, so its noise is kept.
	for number, want := range map[int]int{1: len(track), 2: len(silence) + len(raw("TADPCM1"))} {
		d := open(t, files{"a.bin": track, "a.cue": fmt.Appendf(nil, "FILE a.bin BINARY\nTRACK %d AUDIO", number)}, "a.cue")
		if got := 2 * len(disctest.Samples(t, openTrack(t, d, number))); got != want {
			t.Errorf("track %d has %d bytes, want %d", number, got, want)
		}
	}
}

func TestASoundFileCalledBinaryIsRecognisedWithoutItsFirstByte(t *testing.T) {
	for name, codec := range map[string]string{"sweep.flac": "FLAC", "sweep.ogg": "Vorbis", "sweep.opus": "Opus"} {
		data, err := os.ReadFile("../../testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range [][]byte{data, slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x00"), data)} {
			folder := files{"a.bin": append([]byte("W"), file[1:]...), "a.cue": []byte("FILE a.bin BINARY\nTRACK 1 AUDIO")}
			if got := openTrack(t, open(t, folder, "a.cue"), 1).Info().Codec; got != codec {
				t.Errorf("%s was read as %s", name, got)
			}
		}
	}
}

func TestASoundFileCalledBinaryNeverPlaysAsNoise(t *testing.T) {
	flac := readFile(t, "../../testdata/sweep.flac")
	var mp3 []byte
	for body := range slices.Chunk(soundtest.RandomBytes(50*413), 413) {
		mp3 = slices.Concat(mp3, []byte("\xff\xfb\x90\x00"), body)
	}
	for name, data := range map[string][]byte{
		"MP3": mp3, "MP3;": mp3[100:], "M4A": append([]byte("\x00\x00\x00\x20ftypM4A "), mp3[:300]...),
		"FLAC stream": flac[max(0, bytes.Index(flac, []byte("\xff\xf8"))):],
	} {
		_, err := open(t, files{"a.bin": data, "a.cue": []byte("FILE a.bin BINARY\nTRACK 1 AUDIO")}, "a.cue").OpenTrack(1)
		disctest.Refused(t, err, name)
	}
}

func TestTracksSeek(t *testing.T) {
	rip := disctest.Brazilian.Rip()
	both := disctest.WAV(slices.Concat(disctest.Tone("TADPCM1"), disctest.Tone("TADPCM2"), disctest.Tone("TADPCM3")))
	for name, folder := range map[string]files{
		"raw":           rip,
		"subchannel":    rip.With("", files{"DISC.bin": disctest.WithSubchannel(rip["DISC.bin"])}),
		"part of a WAV": {"a.wav": both, "DISC.cue": []byte("FILE a.wav\nTRACK 3 AUDIO\nINDEX 1 0:0:4\nTRACK 4 AUDIO\nINDEX 1 0:0:8")},
	} {
		audio := openTrack(t, open(t, folder, "DISC.cue"), 3)
		for _, frame := range []int64{1000, 0, disctest.PieceFrames, 587, math.MaxInt64, disctest.PieceFrames - 1} {
			want := disctest.Tone("TADPCM2")[2*min(frame, disctest.PieceFrames):]
			if err := audio.SeekFrame(frame); err != nil || !slices.Equal(disctest.Samples(t, audio), want) {
				t.Errorf("%s: wrong samples from frame %d, or %v", name, frame, err)
			}
		}
		if audio.SeekFrame(-1) == nil {
			t.Errorf("%s: a seek to before the start succeeded", name)
		}
	}
}

func TestByteOrder(t *testing.T) {
	const frames = 44100
	noise := rand.New(rand.NewPCG(1, 2))
	tone := func(level float64) func(int) float64 {
		return func(i int) float64 { return level * math.Sin(float64(i)/10) }
	}
	within := func(from, to int) func(int) float64 {
		return func(i int) float64 {
			if i < from || i >= to {
				return 0
			}
			return tone(9000)(i)
		}
	}
	for name, c := range map[string]struct {
		signal func(frame int) float64
		clear  bool // whether the samples show their byte order
	}{
		"loud":               {tone(32000), true},
		"very quiet":         {tone(3), true},
		"noisy":              {func(i int) float64 { return tone(9000)(i) + 2000*noise.NormFloat64() }, true},
		"after long silence": {within(frames*9/10, frames), true},
		"one short sound":    {within(2000, 2600), true},
		"white noise":        {func(int) float64 { return float64(int16(noise.Uint32())) }, false},
		"widened from 8 bit": {func(i int) float64 { return 256 * math.Round(tone(100)(i)) }, false},
		"constant":           {func(int) float64 { return 0x1234 }, false},
	} {
		var want []int16
		for i := range frames {
			want = append(want, int16(c.signal(i)), int16(c.signal(i)))
		}
		for order, truth := range map[binary.ByteOrder]string{binary.LittleEndian: "BINARY", binary.BigEndian: "MOTOROLA"} {
			for _, kind := range []string{"BINARY", "MOTOROLA"} {
				if kind != truth && !c.clear {
					continue
				}
				folder := files{"a.bin": disctest.Bytes(want, order), "a.cue": []byte("FILE a.bin " + kind + "\nTRACK 1 AUDIO\nINDEX 1 0:0:0")}
				if got := disctest.Samples(t, openTrack(t, open(t, folder, "a.cue"), 1)); !slices.Equal(got, want) {
					t.Errorf("%s, %v, called %s: read in the wrong order", name, order, kind)
				}
			}
		}
	}
}
