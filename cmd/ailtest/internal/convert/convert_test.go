package convert

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sound"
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
			format := LeastPadding(drawFormats(t, audio.Rate, audio.Channels), audio.Frames)
			wantSize, _ = audio.ADPCMSize(format)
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

func TestBatchesKeepTheirOrderAndStopAtAnError(t *testing.T) {
	pcm := signal.Noise(1, 2*1050)
	errFull := errors.New("full")
	for _, failAt := range []int{1, 5, 11, 12} { // There are 11 batches.
		var got []int16
		calls := 0
		err := Samples(8000, 2, pcm).inBatches(100, func(batch []int16) error {
			got = append(got, batch...)
			calls++
			if calls == failAt {
				return errFull
			}
			return nil
		})
		if errors.Is(err, errFull) != (failAt <= 11) || !slices.Equal(got, pcm[:min(200*failAt, len(pcm))]) {
			t.Errorf("failing at call %d: %d samples in %d calls, %v", failAt, len(got), calls, err)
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
		pcm, err := audio.FitLoop(rate, fit).ReadAll()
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
	if got, err := audio.FitLoop(22050, fit).ReadAll(); err != nil || !slices.Equal(got, want) {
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
				if len(part) > EngineLimit(kind) || !IsEngineFormat(part) {
					t.Errorf("kind %d, %d frames: a part of %d bytes starts with %q", kind, frames, len(part), part[:headerSize])
				}
			}
		}
	}
}
