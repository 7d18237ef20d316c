package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/need"
	"github.com/goail/goail/internal/signal"
)

func TestDecode(t *testing.T) {
	enter(t, withArchives(disctest.US).Rip().With("loose", archives).With(".", disctest.Files{"12": builtin.Sounds.Read("thunder")}))
	pcm := func(name string) []int16 { return builtinSamples(t, name) }
	for name, want := range map[string][]int16{
		"12":                                  pcm("thunder"), // Without --game, a file comes before a number.
		"2":                                   pcm("bird"),
		"loose/SAMPLES.HQR:0":                 pcm("drum"),
		"DISC.bin/TWINSEN/SAMPLES.HQR:2":      pcm("bird"),
		"loose/VOX/EN_000.VOX:1":              slices.Concat(pcm("drop"), pcm("drum")),
		"EN_000.VOX:1.2":                      pcm("drum"),
		"VOX/EN_000.VOX:2":                    pcm("bird"),
		"DISC.cue:6":                          disctest.Tone("JADPCM01"),
		"tadpcm6":                             disctest.Tone("TADPCM6"),
		"DISC.bin/TWINSEN/MUSIC/LOGADPCM.WAV": disctest.Tone("LOGADPCM"),
	} {
		ailtest(t, "decode", "-f", name, "out.wav").gives(0)
		if !slices.Equal(samples(t, "out.wav"), want) {
			t.Errorf("%s decodes to something else", name)
		}
	}
}

// The file that encode streams must equal the one that package adpcm writes all at once.
func TestEncode(t *testing.T) {
	enter(t, disctest.Files{
		"stereo.wav": signal.WAV(44100, 2, signal.Noise(1, 2*4410)),
		"long.wav":   signal.WAV(8000, 1, signal.Sine(0.01, 0.5, 300_000)), // more than one batch of blocks
	})
	for _, test := range []struct {
		args, warning string
		format        adpcm.Format
	}{
		{"@drum", "", adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}},
		{"long.wav", "", adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 256}},
		{"stereo.wav", "", adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048}},
		{"@drop --codec MS --block-size 101", "", adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 101}},
		{"stereo.wav --xaudio2", "", adpcm.Format{Codec: adpcm.MS, Channels: 2, BlockSize: 524}},
		{"@drop --xaudio2 --block-size 100", "using 70", adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 70}},
	} {
		args := strings.Fields(test.args)
		ailtest(t, "decode", "-f", args[0], "in.wav").gives(0)
		r := ailtest(t, slices.Concat([]string{"encode", "-f", args[0], "out.wav"}, args[1:])...).gives(0, test.warning)
		if test.warning == "" && r.err.Len() > 0 {
			t.Errorf("%s warns: %s", test.args, &r.err)
		}

		pcm, info := decoded(t, content(t, "in.wav"))
		var want bytes.Buffer
		data, _ := test.format.Encode(pcm)
		if err := test.format.WriteWAV(&want, info.Rate, len(pcm)/info.Channels, data); err != nil || !bytes.Equal(content(t, "out.wav"), want.Bytes()) {
			t.Fatalf("%s writes something else (%v)", test.args, err)
		}
		r.gives(0, fmt.Sprintf("signal-to-noise ratio %.1f dB", signalToNoise(pcm, samples(t, "out.wav"))))
	}
}

// signalToNoise returns, in dB, how closely got follows want. It is -Inf if their lengths differ.
func signalToNoise(want, got []int16) float64 {
	if len(got) != len(want) {
		return math.Inf(-1)
	}
	original, noise := signal.Floats(want), signal.Floats(got)
	for i := range noise {
		noise[i] -= original[i]
	}
	return signal.DB(signal.RMS(original) / signal.RMS(noise))
}

// Each input holds a whole number of cycles of a tone. So the result must too, in whole blocks,
// and played twice over it must still be one clean tone.
func TestEncodeLoop(t *testing.T) {
	enter(t, nil)
	for _, test := range []struct {
		frames, cycles int
		flags, message string
		repeats        int
	}{
		{22050, 441, "", "22050 frames", 1}, // Some block size fits this exactly.
		{10007, 200, "", "stretched", 1},
		{10007, 200, "--codec ms", "MS ADPCM", 1},
		{10007, 200, "--xaudio2", "stretched", 1},
		{10007, 200, "--rate 44100", "44100 Hz", 1},
		{1525, 30, "--block-size 512", "2 times over", 2},
		{50, 1, "", "8 times over", 8},
	} {
		writeFile(t, "in.wav", signal.WAV(22050, 1, signal.Sine(float64(test.cycles)/float64(test.frames), 0.5, test.frames)))
		ailtest(t, strings.Fields("encode -f --loop in.wav out.wav "+test.flags)...).gives(0, test.message)
		pcm, info := decoded(t, content(t, "out.wav"))
		if len(pcm)%info.BlockFrames != 0 {
			t.Errorf("%+v: %d frames do not fill blocks of %d", test, len(pcm), info.BlockFrames)
		}
		frequency := float64(test.cycles*test.repeats) / float64(len(pcm))
		if pitch := frequency * float64(info.Rate) / (22050 * float64(test.cycles) / float64(test.frames)); math.Abs(pitch-1) > 0.003 {
			t.Errorf("%+v: %d frames change the pitch by a factor of %v", test, len(pcm), pitch)
		}
		twice := signal.Floats(slices.Repeat(pcm, 2))
		if amplitude, rest := signal.Fit(twice, frequency); amplitude < 0.49 || rest > -30 {
			t.Errorf("%+v: the tone has an amplitude of %.2f, and noise at %.1f dB", test, amplitude, rest)
		}
		seam := twice[len(pcm)-8 : len(pcm)+8]
		if jump, smooth := float64(signal.LargestJump(seam)), 2*math.Pi*frequency*0.5; jump > 1.3*smooth {
			t.Errorf("%+v: the seam jumps by %.3f, and the tone by %.3f", test, jump, smooth)
		}
	}
}

// withLoopPoints appends a smpl chunk, whose loop includes its last frame.
func withLoopPoints(wav []byte, first, last uint32) []byte {
	file := slices.Concat(wav, []byte("smpl"), signal.Bytes([]uint32{60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0}))
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

func TestLoopPointsAreKept(t *testing.T) {
	enter(t, disctest.Files{"in.wav": withLoopPoints(signal.WAV(22050, 1, signal.Sine(0.01, 0.5, 3000)), 1000, 1999)})
	for command, want := range map[string][2]int64{
		"decode": {1000, 2000}, "encode": {1000, 2000}, "encode --codec ms --block-size 101": {1000, 2000}, "decode --rate 44100": {2000, 4000},
	} {
		ailtest(t, strings.Fields(command+" -f in.wav out.wav")...).gives(0, "loop points 1000 to 2000")
		file := content(t, "out.wav")
		if _, info := decoded(t, file); [2]int64{info.LoopStart, info.LoopEnd} != want {
			t.Errorf("%s: the loop is from %d to %d, want %v", command, info.LoopStart, info.LoopEnd, want)
		}
		if size := int(binary.LittleEndian.Uint32(file[4:])); size != len(file)-8 {
			t.Errorf("%s: the RIFF size is %d in a file of %d bytes", command, size, len(file))
		}
	}
}

func TestRateAndMono(t *testing.T) {
	// The left side is 1 kHz. The right is 15 kHz, which must vanish at 22,050 Hz instead of folding down.
	const frames = 48000
	left, right := signal.Sine(1000.0/48000, 0.8, frames), signal.Sine(15000.0/48000, 0.8, frames)
	var stereo []int16
	for i := range frames {
		stereo = append(stereo, left[i], right[i])
	}
	enter(t, disctest.Files{"in.wav": signal.WAV(48000, 2, stereo)})
	for command, noiseLimit := range map[string]float64{"decode": -60, "encode": -25} {
		ailtest(t, command, "-f", "--mono", "--rate", "22050", "in.wav", "out.wav").gives(0, "22050 Hz, mono, 22050 frames")
		pcm, info := decoded(t, content(t, "out.wav"))
		amplitude, rest := signal.Fit(signal.Floats(pcm[500:len(pcm)-500]), 1000.0/22050)
		if info.Rate != 22050 || info.Channels != 1 || len(pcm) != 22050 || math.Abs(amplitude-0.4) > 0.01 || rest > noiseLimit {
			t.Errorf("%s: %d samples of %+v, with an amplitude of %.3f and noise at %.1f dB", command, len(pcm), info, amplitude, rest)
		}
	}
}

func TestPipes(t *testing.T) {
	enter(t, nil)
	t.Setenv("TMPDIR", ".") // so that holds would see a temporary file that is left behind
	thunder := string(builtin.Sounds.Read("thunder"))
	for _, command := range []string{"decode", "encode"} {
		ailtest(t, command, "-f", "@thunder", "out.wav").gives(0)
		r := ailtestWith(t, typing(thunder), command, "-", "-").gives(0, "standard input: 0:0", "wrote standard output")
		if !bytes.Equal(r.out.Bytes(), content(t, "out.wav")) {
			t.Errorf("%s writes something else to a pipe than to a file", command)
		}
	}
	ailtestWith(t, typing(thunder), "info", "-").gives(0, "Vorbis")
	ailtestWith(t, typing(thunder), "play", "-f", "-", "-o", "out.wav").gives(0, "wrote out.wav")
	ailtestWith(t, typing(""), "decode", "-", "empty.wav").gives(exitFailure, "standard input: malformed")
	holds(t, "out.wav")
}

// firstWrite records the size of the first write to it.
type firstWrite struct{ size int }

func (w *firstWrite) Write(p []byte) (int, error) {
	w.size = cmp.Or(w.size, len(p))
	return len(p), nil
}

// SoX recognises a piped file only if its first read gets 256 bytes.
func TestAPipeGetsMoreThanTheHeaderAtOnce(t *testing.T) {
	var pipe firstWrite
	ailtestWith(t, func(a *app) { a.out = &pipe }, "decode", "@drum", "-").gives(0)
	if pipe.size < 256 {
		t.Errorf("the first write has %d bytes", pipe.size)
	}
}

func TestConvertMany(t *testing.T) {
	drum := builtin.Sounds.Read("drum")
	enter(t, archives.With("in", disctest.Files{
		"a.WAV": drum, "bad.wav": []byte("junk"), "deep/b.c.ogg": builtin.Sounds.Read("thunder"),
		"._a.wav": []byte("junk"), "notes.txt": []byte("junk"),
	}))
	// The second round must not take the results of the first for inputs.
	for range 2 {
		ailtest(t, "decode", "-f", "in", "@bird", "SAMPLES.HQR:0", "EN_000:1.2", "in/out").gives(exitFailure, "bad.wav: malformed", "converted 5 of 6 sounds")
		folderHolds(t, "in/out", "EN_000-1.2.wav", "SAMPLES-0.wav", "a.wav", "bird.wav", "deep")
	}
	if !slices.Equal(samples(t, "in/out/deep/b.c.wav"), builtinSamples(t, "thunder")) {
		t.Error("a file in a subfolder decodes to something else")
	}
	ailtest(t, "encode", "@drum", "new/").gives(0)
	folderHolds(t, "new", "drum.wav")
}

func TestConvertManyKeepsEveryInput(t *testing.T) {
	drum := builtin.Sounds.Read("drum")
	enter(t, disctest.Files{"in/a.wav": drum, "out/a.wav": drum})
	ailtest(t, "decode", "-f", "out", "out").gives(exitFailure, "is an input")
	// The first job would write out/a.wav, which the second is to read under another name.
	if err := os.Symlink("out/a.wav", "b.wav"); err != nil {
		t.Skip(err)
	}
	ailtest(t, "decode", "-f", "in/a.wav", "b.wav", "out").gives(exitFailure, "is an input", "converted 1 of 2")
	if !bytes.Equal(content(t, "out/a.wav"), drum) {
		t.Error("an input has changed")
	}
}

// Each command must take the formats of music packs too. The files come from their makers' encoders.
func TestFLACAndOpus(t *testing.T) {
	for encoder, test := range map[string]struct {
		args []string
		file string
	}{
		"flac":    {[]string{"--silent", "-o", "mod/2.flac", "in.wav"}, "2.flac"},
		"opusenc": {[]string{"--quiet", "in.wav", "mod/2.opus"}, "2.opus"},
	} {
		t.Run(encoder, func(t *testing.T) {
			need.Program(t, encoder)
			tone := signal.Sine(0.01, 0.5, 24000)
			enter(t, archives.With(".", disctest.Files{"in.wav": signal.WAV(48000, 1, tone), "mod/.keep": nil}))
			if out, err := exec.CommandContext(t.Context(), encoder, test.args...).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			path := "mod/" + test.file
			ailtest(t, "info", path).gives(0, "0:00.50", "48000 Hz, mono, 24000 frames")
			ailtest(t, "play", path, "-o", "played.wav").gives(0, "wrote played.wav: 0:00.50")
			ailtest(t, "decode", "mod", "decoded").gives(0)
			ailtest(t, "encode", path, "encoded.wav").gives(0)
			ailtest(t, "pack", "SAMPLES.HQR", "mod", "NEW.HQR").gives(0)
			ailtest(t, "decode", "NEW.HQR:2", "packed.wav").gives(0)
			for _, result := range []string{"decoded/2.wav", "encoded.wav", "packed.wav"} {
				if snr := signalToNoise(tone, samples(t, result)); snr < 20 {
					t.Errorf("%s has a signal-to-noise ratio of %.1f dB", result, snr)
				}
			}

			// An archive of dialogue may hold such files, with a flag in their first byte.
			var archive bytes.Buffer
			file := content(t, path)
			if err := hqr.Write(&archive, hqr.VOX, map[int][][]byte{1: {file, file}, 2: {file}}); err != nil {
				t.Fatal(err)
			}
			writeFile(t, "A.VOX", archive.Bytes())
			ailtest(t, "extract", "A.VOX", "lines").gives(0)
			folderHolds(t, "lines", "0001.wav", "000"+test.file)
			if !bytes.Equal(content(t, "lines/000"+test.file), file) {
				t.Error("the extracted file is not the original")
			}
		})
	}
}

func TestStandardInputIsAnInput(t *testing.T) {
	drum := builtin.Sounds.Read("drum")
	enter(t, disctest.Files{"y.wav": drum})
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	for _, line := range []string{"encode -f - y.wav", "decode -f - y.wav", "play -f - -o y.wav"} {
		file, err := os.Open("y.wav")
		if err != nil {
			t.Fatal(err)
		}
		ailtestWith(t, func(a *app) { a.in, os.Stdin = file, file }, strings.Fields(line)...).gives(exitFailure, "y.wav is an input")
		file.Close()
	}
	if !bytes.Equal(content(t, "y.wav"), drum) {
		t.Error("the input has changed")
	}
}
