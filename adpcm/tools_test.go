package adpcm

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goail/goail/internal/need"
)

// A toolDir is a temporary folder in which a test runs programs such as SoX and FFmpeg.
type toolDir struct {
	*testing.T
	dir string
}

func newToolDir(t *testing.T) toolDir {
	t.Parallel()
	return toolDir{t, t.TempDir()}
}

// run runs a command whose arguments hold no spaces, and returns its output.
func (w toolDir) run(format string, args ...any) []byte {
	w.Helper()
	words := strings.Fields(fmt.Sprintf(format, args...))
	need.Program(w, words[0])
	var stderr strings.Builder
	cmd := exec.CommandContext(w.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Stderr = w.dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}

func (w toolDir) read(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		w.Fatal(err)
	}
	return data
}

func (w toolDir) write(name string, data []byte) {
	w.Helper()
	if err := os.WriteFile(filepath.Join(w.dir, name), data, 0o600); err != nil {
		w.Fatal(err)
	}
}

// writePCM writes in.wav.
func (w toolDir) writePCM(channels int, pcm []int16) {
	raw, _ := binary.Append(nil, binary.LittleEndian, pcm)
	w.write("in.s16", raw)
	w.run("sox -r 22050 -c %d in.s16 in.wav", channels)
}

// soxDecode returns a file's samples as SoX decodes them, which is the reference.
func (w toolDir) soxDecode(name string) []int16 {
	w.Helper()
	return samplesOf(w.run("sox -D %s -t s16 -L -", name))
}

func samplesOf(raw []byte) []int16 {
	pcm := make([]int16, len(raw)/2)
	for i := range pcm {
		pcm[i] = int16(readInt16(raw[2*i:]))
	}
	return pcm
}

func TestDecodesOtherEncodersFilesLikeSox(t *testing.T) {
	for _, c := range []struct {
		command  string
		channels []int
	}{
		{"sox -D in.wav -e ima-adpcm out.wav", []int{1, 2, 3, 6}},
		{"sox -D in.wav -e ms-adpcm out.wav", []int{1, 2, 3, 6}},
		{"ffmpeg -v error -y -i in.wav -c:a adpcm_ima_wav out.wav", []int{1, 2}},
		{"ffmpeg -v error -y -i in.wav -c:a adpcm_ms out.wav", []int{1, 2}},
		{"sndfile-convert -ima-adpcm in.wav out.wav", []int{1, 2}},
		{"sndfile-convert -ms-adpcm in.wav out.wav", []int{1, 2}},
	} {
		t.Run(c.command, func(t *testing.T) {
			w := newToolDir(t)
			for _, channels := range c.channels {
				loud := noise(rand.New(rand.NewPCG(10, 10)), 9000*channels, 32768)
				w.writePCM(channels, append(tones(channels, 30000), loud...))
				w.run("%s", c.command)
				f, data := parseWAV(w.read("out.wav"))
				checkSamples(t, f, decode(t, f, data), w.soxDecode("out.wav"))
			}
		})
	}
}

// Random bytes contain every kind of damage: bad indexes and predictors, negative and
// overflowing deltas, extreme coefficients, odd block sizes and short last blocks.
func TestDecodesDamageLikeSox(t *testing.T) {
	w := newToolDir(t)
	r := rand.New(rand.NewPCG(11, 11))
	for i := range 96 {
		f, data := randomStream(r, IMA+Codec(i%2), []int{1, 2, 1, 2, 3, 4, 5, 8}[i/2%8])
		w.write("damaged.wav", wavFile(t, f, int(f.Frames(int64(len(data)))), data))
		checkSamples(t, fmt.Sprint(formatName(f), " in ", len(data)), decode(t, f, data), w.soxDecode("damaged.wav"))
	}
}

func TestSoxAndFFmpegReadOurFiles(t *testing.T) {
	for _, f := range []Format{
		{Codec: IMA, Channels: 1, BlockSize: 256},
		{Codec: IMA, Channels: 2, BlockSize: 2048},
		{Codec: IMA, Channels: 3, BlockSize: 1020},
		{Codec: MS, Channels: 1, BlockSize: 255},
		{Codec: MS, Channels: 2, BlockSize: 1024},
		{Codec: MS, Channels: 5, BlockSize: 512},
		Format{Channels: 2, BlockSize: 1}.ForXAudio2(),
	} {
		t.Run(formatName(f), func(t *testing.T) {
			w := newToolDir(t)
			pcm := tones(f.Channels, 3000)
			data := encode(t, f, pcm)
			w.write("ours.wav", wavFile(t, f, 3000, data))
			checkSamples(t, f, w.soxDecode("ours.wav"), decode(t, f, data))
			if f.Channels > 2 {
				return // FFmpeg refuses these in IMA, and has a layout of its own for MS.
			}
			// FFmpeg rounds differently, so it is only close.
			got := samplesOf(w.run("ffmpeg -v error -i ours.wav -f s16le -"))
			if len(got) < len(pcm) || snr(pcm, got) < 30 {
				t.Errorf("FFmpeg read %d of %d samples, with an SNR of %.1f dB", len(got), len(pcm), snr(pcm[:min(len(pcm), len(got))], got))
			}
		})
	}
}

func TestLessErrorThanSox(t *testing.T) {
	const synth = "sox -R -D -r 22050 -n -b 16 in.wav synth "
	for name, command := range map[string]string{
		"tone":       synth + "0.3 sine 440 vol 0.5",
		"high tone":  synth + "0.3 sine 5000 vol 0.9",
		"short tone": synth + "0.3 sine 2205 vol 0.3", // a period of exactly ten frames
		"quiet tone": synth + "0.3 sine 1000 vol 0.003",
		"square":     synth + "0.3 square 220 vol 0.5",
		"clipped":    synth + "0.3 square 220",
		"white":      synth + "0.3 whitenoise vol 0.5",
		"pink":       synth + "0.3 pinknoise vol 0.5",
		"plucks":     synth + "0.1 sawtooth 200 fade 0 0.1 0.08 pad 0.02 repeat 2",
		"bursts":     synth + "0.03 whitenoise vol 0.8 fade 0 0.03 0.03 pad 0.05 repeat 4",
		"speech":     "espeak-ng -w in.wav lighthouse",
	} {
		t.Run(name, func(t *testing.T) {
			w := newToolDir(t)
			w.run("%s", command)
			pcm := w.soxDecode("in.wav")
			for _, encoding := range []string{"ima-adpcm", "ms-adpcm"} {
				w.run("sox -D in.wav -e %s sox.wav", encoding)
				f, data := parseWAV(w.read("sox.wav"))
				ours, theirs := snr(pcm, decode(t, f, encode(t, f, pcm))), snr(pcm, decode(t, f, data))
				t.Logf("%v: SNR %.2f dB, against SoX's %.2f dB", f.Codec, ours, theirs)
				if ours <= theirs {
					t.Fail()
				}
			}
		})
	}
}
