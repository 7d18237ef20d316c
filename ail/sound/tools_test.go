package sound_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goail/goail/internal/need"
	"github.com/goail/goail/internal/signal"

	"github.com/goail/goail/ail/sound"
	st "github.com/goail/goail/internal/soundtest"
)

// run runs a command line in dir, and returns the file that is its last word.
func run(t *testing.T, dir, line string) []byte {
	t.Helper()
	words := strings.Fields(line)
	need.Program(t, words[0])
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	return signal.Must(os.ReadFile(filepath.Join(dir, words[len(words)-1])))
}

const inputFrames = 6001

// withInput returns a folder with an in.wav of tones and bursts of noise, which
// make a Vorbis encoder use both sizes of block.
func withInput(t *testing.T, rate, channels int) string {
	samples := st.Noise(inputFrames * channels)
	for i, v := range samples {
		frame, channel := i/channels, i%channels
		samples[i] = int16(8000*math.Sin(float64(frame*(channel+1))/100)) + v>>min(2+frame%2500/100, 15)
	}
	dir := t.TempDir()
	data := st.RIFF(st.FmtChunk(1, uint16(channels), uint32(rate), uint16(2*channels), 16), st.Chunk("data", samples))
	if err := os.WriteFile(filepath.Join(dir, "in.wav"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

// TestFilesFromTools has other programs write files, and compares the decoded
// sound with that of a reference decoder, which writes it as 16-bit WAV.
func TestFilesFromTools(t *testing.T) {
	const (
		sox     = "sox -D FILE -e signed -b 16 want.wav"
		oggdec  = "oggdec -Q FILE -o want.wav"
		ffmpeg  = "ffmpeg -i FILE want.wav"
		flac    = "flac -d FILE -o want.wav"
		opusdec = "opusdec --no-dither --rate 48000 FILE want.wav"
	)
	type trial struct {
		rate, channels   int
		write, reference string
	}
	trials := []trial{
		{8000, 1, "sox in.wav -b 8 f.wav", sox},
		{96000, 2, "sox in.wav -b 24 f.wav", sox},
		{44100, 2, "sox in.wav -e float -b 64 f.wav", sox},
		{8000, 1, "sox in.wav -e a-law f.wav", sox},
		{8000, 2, "sox in.wav -e u-law f.wav", sox},
		{22050, 1, "sox in.wav -e ima-adpcm f.wav", sox},
		{44100, 2, "sox in.wav -e ms-adpcm f.wav", sox},
		{11025, 2, "sox in.wav -b 8 f.voc", sox},
		{22050, 2, "sox in.wav f.voc", "cp in.wav want.wav"},
		{22050, 2, "ffmpeg -i in.wav -c:a adpcm_ima_wav f.wav", sox},
		{22050, 1, "ffmpeg -i in.wav -c:a adpcm_ms f.wav", sox},
		{48000, 6, "ffmpeg -i in.wav -c:a pcm_f32le -rf64 always f.wav", ffmpeg},
		{44100, 2, "ffmpeg -i in.wav -c:a pcm_s16le f.voc", ffmpeg},
		{44100, 2, "ffmpeg -i in.wav -c:a libvorbis f.ogg", oggdec},
		{44100, 2, "ffmpeg -i in.wav -c:a vorbis -strict -2 f.ogg", oggdec},
		{22050, 2, "sndfile-convert -ima-adpcm in.wav f.wav", sox},
		{22050, 2, "sndfile-convert -ms-adpcm in.wav f.wav", sox},
		{44100, 2, "sndfile-convert -pcm32 in.wav f.rf64", ffmpeg},
		{22050, 2, "sndfile-convert -pcm16 in.wav f.voc", ffmpeg},
		{44100, 1, "sndfile-convert in.wav f.ogg", oggdec},
		{44100, 2, "oggenc --managed -b 64 in.wav -o f.ogg", oggdec},
		{44100, 2, "flac -0 in.wav -o f.flac", flac},
		{44100, 2, "flac -8 in.wav -o f.flac", flac},
		{11025, 1, "flac --lax -l 32 -b 777 in.wav -o f.flac", flac},
		{44100, 2, "sox in.wav f.flac", flac},
		{8000, 1, "sox in.wav -b 8 f.flac", flac},
		{37800, 2, "ffmpeg -i in.wav f.flac", flac},
		{192000, 2, "ffmpeg -i in.wav -af volume=0.9 -sample_fmt s32 f.flac", flac},
		{48000, 3, "ffmpeg -i in.wav -af channelmap=0|1|2:2.1 f.flac", ffmpeg},
		{48000, 2, "opusenc in.wav f.opus", opusdec},
		{44100, 1, "opusenc --framesize 2.5 in.wav f.opus", opusdec},
		{44100, 2, "opusenc --framesize 60 --hard-cbr in.wav f.opus", opusdec},
		{16000, 1, "opusenc --speech --bitrate 10 in.wav f.opus", opusdec},
		{48000, 2, "opusenc --speech --bitrate 28 in.wav f.opus", opusdec},
		{48000, 2, "ffmpeg -i in.wav f.opus", opusdec},
		{48000, 2, "ffmpeg -i in.wav -frame_duration 120 f.opus", opusdec},
		{48000, 2, "ffmpeg -i in.wav -af volume=4 f.opus", opusdec},
		{48000, 2, "ffmpeg -i in.wav -c:a opus -strict -2 f.opus", opusdec},
	}
	for quality, rate := range []int{8000, 11025, 16000, 22050, 32000, 44100, 44100, 48000, 48000, 96000, 192000, 44100} {
		trials = append(trials, trial{rate, 2 - quality%2, fmt.Sprintf("oggenc -q %d in.wav -o f.ogg", quality-1), oggdec})
	}
	for channels := 3; channels <= sound.MaxChannels; channels++ {
		// oggdec puts surround channels in the wrong order.
		trials = append(trials, trial{48000, channels, "oggenc in.wav -o f.ogg", ffmpeg})
		opusenc := []string{"opusenc", "opusenc --framesize 40", "opusenc --framesize 60", "opusenc --framesize 60 --hard-cbr"}[channels%4]
		trials = append(trials, trial{48000, channels, opusenc + " in.wav f.opus", opusdec}, trial{48000, channels, "flac --channel-map=none in.wav -o f.flac", flac})
	}
	for _, c := range trials {
		t.Run(fmt.Sprint(c.rate, " ", c.channels, " ", c.write), func(t *testing.T) {
			t.Parallel()
			dir, name := withInput(t, c.rate, c.channels), c.write[strings.LastIndex(c.write, " ")+1:]
			info, got := st.Decode(t, run(t, dir, c.write))
			_, want := st.Decode(t, run(t, dir, strings.Replace(c.reference, "FILE", name, 1)))
			tolerance := 0
			if info.Container == "Ogg" {
				tolerance = 1
			}
			// If the length is that of the input, it is right even where the reference
			// differs: sox ignores a fact chunk, and ffmpeg trims too much of Vorbis.
			if len(got) == inputFrames*info.Channels && (c.reference == sox || c.reference == ffmpeg) {
				n := max(min(len(got), len(want)), len(got)*9/10)
				got, want = got[:n], want[:n]
			}
			st.WantClose(t, got, want, tolerance)
		})
	}
}

// The packets of a pause hold no data. Decoding them as if they did gives noise at another level.
func TestPausesInOpusWithDTXKeepTheirBackgroundNoise(t *testing.T) {
	const second = 48000
	samples := st.Map(signal.Noise(1, 8*second), func(v int16) int16 { return v >> 8 })
	for _, start := range []int{0, 4 * second} {
		for i := start; i < start+second; i++ {
			samples[i] += int16(6000 * math.Sin(float64(i)*(0.018+0.002*math.Sin(float64(i)/4000))))
		}
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "in.wav"), signal.WAV(second, 1, samples), 0o600); err != nil {
		t.Fatal(err)
	}
	_, got := st.Decode(t, run(t, dir, "opusenc --speech --bitrate 12 --set-ctl-int 4016=1 in.wav f.opus"))
	_, want := st.Decode(t, run(t, dir, "opusdec --no-dither --rate 48000 f.opus want.wav"))
	level := func(samples []int16) float64 {
		return signal.DB(signal.RMS(signal.Floats(samples[2*second : 7*second/2])))
	}
	if math.Abs(level(got)-level(want)) > 2 {
		t.Errorf("the pause is at %.1f dB, and that of opusdec at %.1f dB", level(got), level(want))
	}
}
