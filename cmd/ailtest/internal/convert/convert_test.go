package convert

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/disctest"
	_ "github.com/goail/goail/internal/seeded"
	"github.com/goail/goail/internal/signal"
)

var rates = rapid.SampledFrom([]int{8000, 11025, 22050, 44100, 48000})

func drawAudio(t *rapid.T) Audio {
	channels := rapid.IntRange(1, 2).Draw(t, "channels")
	return Samples(rates.Draw(t, "rate"), channels, signal.Noise(1, channels*rapid.IntRange(6, 3000).Draw(t, "frames")))
}

func drawFormats(t *rapid.T, rate, channels int) []adpcm.Format {
	codec := rapid.SampledFrom([]adpcm.Codec{adpcm.IMA, adpcm.MS}).Draw(t, "codec")
	formats := SimilarFormats(DefaultFormat(codec, rate, channels))
	return formats[:rapid.IntRange(1, len(formats)).Draw(t, "formats")]
}

// The header is written before the sound, so the length that a stream promises must be the one that it gives.
func TestHeadersMatchTheData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		audio := drawAudio(t)
		if rapid.Bool().Draw(t, "mono") {
			audio = audio.Mono()
		}
		audio, err := audio.Resample(rates.Draw(t, "new rate"))
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		wantSize := 44 + 2*audio.Frames*int64(audio.Channels)
		if rapid.Bool().Draw(t, "ADPCM") {
			format := rapid.SampledFrom(drawFormats(t, audio.Rate, audio.Channels)).Draw(t, "format")
			header, _ := format.WAVHeader(audio.Rate, audio.Frames)
			wantSize = 8 + int64(binary.LittleEndian.Uint32(header[4:]))
			_, err = audio.WriteADPCM(&file, format)
		} else {
			err = audio.WritePCM(&file)
		}
		if err != nil || int64(file.Len()) != wantSize {
			t.Fatalf("wrote %d bytes, want %d: %v", file.Len(), wantSize, err)
		}
		source, err := sound.OpenBytes(file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if info := source.Info(); info.Frames != audio.Frames || info.Rate != audio.Rate || info.Channels != audio.Channels {
			t.Fatalf("the file is %+v, want %+v", info, audio)
		}
	})
}

func TestOnlyTheLastBatchIsShort(t *testing.T) {
	pcm := signal.Noise(1, 2*300_050)
	for _, frames := range []int{100, 200_000, 400_000} {
		var got []int16
		err := Samples(8000, 2, pcm).inBatches(frames).Each(func(batch []int16) error {
			if len(got)%(2*frames) != 0 {
				t.Errorf("a batch follows %d samples, in batches of %d frames", len(got), frames)
			}
			got = append(got, batch...)
			return nil
		})
		if err != nil || !slices.Equal(got, pcm) {
			t.Errorf("batches of %d frames give %d samples: %v", frames, len(got), err)
		}
	}
}

func TestALoopFillsWholeBlocks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		audio, rate := drawAudio(t), rates.Draw(t, "new rate")
		fit, err := audio.PlanLoop(rate, drawFormats(t, rate, audio.Channels))
		if err != nil {
			t.Fatal(err)
		}
		fitted, err := audio.FitLoop(rate, fit)
		if err != nil {
			t.Fatal(err)
		}
		pcm, err := fitted.ReadAll()
		frames := len(pcm) / audio.Channels
		if err != nil || int64(frames) != fit.Frames || frames%fit.Format.BlockFrames() != 0 {
			t.Fatalf("%d frames for %+v: %v", frames, fit, err)
		}
		seconds := float64(frames) / float64(rate) / float64(fit.Repeats)
		if original := float64(audio.Frames) / float64(audio.Rate); math.Abs(seconds/original-1) > 0.00251 {
			t.Fatalf("the loop lasts %v s, and did last %v s", seconds, original)
		}
	})
}

func TestALoopThatFitsIsNotChanged(t *testing.T) {
	want := signal.Noise(1, 22050)
	audio := Samples(22050, 1, want)
	fit, err := audio.PlanLoop(22050, SimilarFormats(DefaultFormat(adpcm.IMA, 22050, 1)))
	if err != nil {
		t.Fatal(err)
	}
	fitted, err := audio.FitLoop(22050, fit)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fitted.ReadAll(); err != nil || !slices.Equal(got, want) {
		t.Errorf("%+v gives other samples: %v", fit, err)
	}
}

// These lengths lie on either side of the most that fits in each of the engine's buffers.
func TestTheEnginesLimitsAreExact(t *testing.T) {
	const blockSize, blockFrames, headerSize = 512, 1017, 60
	for _, kind := range []hqr.Kind{hqr.HQR, hqr.VOX} {
		most := (EngineLimit(kind) - headerSize) / blockSize * blockFrames
		for _, frames := range []int{most - 1, most, most + 1} {
			parts, err := Samples(22050, 1, make([]int16, frames)).ForArchive(kind, 22050)
			if fits := err == nil && len(parts) == 1; fits != (frames <= most) || kind == hqr.VOX && err != nil {
				t.Errorf("kind %d, %d frames: %d parts, %v", kind, frames, len(parts), err)
			}
			for _, part := range parts {
				if len(part) > EngineLimit(kind) || !bytes.Equal(EngineFile(part), part) {
					t.Errorf("kind %d, %d frames: a part of %d bytes starts with %q", kind, frames, len(part), part[:headerSize])
				}
			}
		}
	}
}

// Whatever is stored must have true sizes, and sound as the file did.
func FuzzEngineFile(f *testing.F) {
	file := signal.ADPCM(adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 36}, 8000, 100)
	f.Add(file)
	f.Add(file[:len(file)-5])
	decode := func(t *testing.T, file []byte) []int16 {
		source, err := sound.OpenBytes(file)
		if err != nil {
			t.Fatal(err)
		}
		return disctest.Samples(t, source)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if stored := EngineFile(file); stored != nil {
			if !bytes.Equal(EngineFile(stored), stored) || !slices.Equal(decode(t, stored), decode(t, file)) {
				t.Errorf("it is stored as %q", stored)
			}
		}
	})
}
