package mixer

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/internal/signal"
)

func TestASmallBufferSoundsLikeOneThatHoldsEverything(t *testing.T) {
	// This sound is too long to be kept whole, so each of its plays is written anew.
	const length = maxKeptSamples/2 + 77
	samples := signal.Noise(1, 2*length)
	rapid.Check(t, func(t *rapid.T) {
		plays, speed := rapid.IntRange(1, 2).Draw(t, "plays"), rapid.Float64Range(30, 64).Draw(t, "speed")
		frames := int(float64(plays*length)/speed) + 200
		reference := New(BandLimited)
		play(reference.Samples, clip{Rate, 2, slices.Repeat(samples, plays)}, 1).SetSpeed(speed)

		m, written := New(BandLimited), 0
		buffer := must(NewSampleBuffer(Rate, 2, ChunkFrames*64+FilterReach, length, plays))
		m.OnChunk(func(frames int) int {
			for space := buffer.Space(); len(space) > 0; space = buffer.Space() {
				n := copy(space, samples[written%len(samples):])
				buffer.Commit(n / 2)
				written += n
			}
			return rapid.IntRange(frames/2, frames).Draw(t, "chunk")
		})
		render(m, 1)
		voice := m.Samples.NewVoice(buffer)
		voice.SetSpeed(speed)
		voice.Play()
		if !slices.Equal(render(m, frames), render(reference, frames)) || !voice.Ended() {
			t.Fatalf("the outputs differ, or the voice has not ended")
		}
	})
}

func TestAShortLoopIsWrittenOnlyOnce(t *testing.T) {
	buffer := must(NewSampleBuffer(Rate, 1, 100, 3, Forever))
	buffer.Commit(copy(buffer.Space(), []int16{1 << 14, 1 << 13, 0, 1}))
	if !buffer.Complete() || len(buffer.Space()) != 0 {
		t.Fatal("the buffer wants more frames")
	}
	m := New(BandLimited)
	m.Samples.NewVoice(buffer).Play()
	if got := renderLeft(m, Delay+9000)[Delay:]; !slices.Equal(got, slices.Repeat([]float32{0.5, 0.25, 0}, 3000)) {
		t.Errorf("the loop starts as %v", got[:9])
	}
}

func TestAStreamBufferPlaysWholeUntilItIsClosed(t *testing.T) {
	m, buffer := New(BandLimited), must(NewStreamBuffer(Rate, 1, 100))
	buffer.Commit(copy(buffer.Space(), signal.Constant(0.5, 10)))
	voice := m.Music.NewVoice(buffer)
	voice.Play()
	if got := renderLeft(m, Delay+20)[Delay:]; got[9] != 0.5 || got[10] != 0 || voice.Ended() {
		t.Fatalf("before Close it plays %v, and Ended is %v", got, voice.Ended())
	}
	buffer.Close()
	render(m, 1)
	if !voice.Ended() {
		t.Error("it does not end after Close")
	}
}

func TestFormatsThatCannotBePlayedAreRefused(t *testing.T) {
	for _, c := range []struct{ rate, channels int }{{Rate, 6}, {Rate, 3}, {Rate, 0}, {Rate, -1}, {0, 1}, {-Rate, 2}, {100 * Rate, 1}} {
		_, queueErr := NewQueue(c.rate, c.channels)
		_, streamErr := NewStreamBuffer(c.rate, c.channels, 100)
		_, sampleErr := NewSampleBuffer(c.rate, c.channels, 100, 100, Forever)
		for _, err := range []error{queueErr, streamErr, sampleErr} {
			if !errors.Is(err, ErrFormat) {
				t.Errorf("%+v gives the error %v", c, err)
			}
		}
	}
	if _, err := NewSampleBuffer(Rate, 1, 100, 0, 1); !errors.Is(err, ErrFormat) {
		t.Errorf("an empty sample gives the error %v", err)
	}
}

func TestPeakIsThatOfTheLastRender(t *testing.T) {
	m := New(BandLimited)
	play(m.Samples, halfScale(), 1).SetGain(1, 0)
	render(m, 5*ChunkFrames)
	if peak := m.Levels().Peak; peak != [2]float32{0.5, 0} {
		t.Errorf("the peak of a sound in the first chunk is %v", peak)
	}
	render(m, 1)
	if levels := m.Levels(); levels.Peak != [2]float32{} || levels.Highest != 0.5 {
		t.Errorf("after the sound the levels are %+v", levels)
	}
}

func TestABufferFilledAfterItsVoiceWasMadeStartsAtOnce(t *testing.T) {
	c := clip{22050, 1, signal.Noise(5, 500)}
	early, late := New(BandLimited), New(BandLimited)
	play(early.Samples, c, 1)
	buffer := must(NewSampleBuffer(c.rate, c.channels, 500, 500, 1))
	late.Samples.NewVoice(buffer).Play()
	buffer.Commit(copy(buffer.Space(), c.samples))
	if !slices.Equal(render(late, 400), render(early, 400)) {
		t.Error("the output differs from that of a Buffer that was filled first")
	}
}

func TestABufferThatGrowsLosesNoFrame(t *testing.T) {
	samples := signal.Noise(1, 2*30_000)
	m, buffer, rest := New(BandLimited), must(NewStreamBuffer(Rate, 2, 1000)), samples
	m.Music.NewVoice(buffer).Play()
	var got []float32
	for ahead := 1000; len(got) < len(samples)+2*Delay; ahead += 333 {
		buffer.Grow(ahead)
		for len(rest) > 0 && len(buffer.Space()) > 0 {
			n := copy(buffer.Space(), rest)
			buffer.Commit(n / 2)
			rest = rest[n:]
		}
		if len(rest) > 0 && buffer.Len() < ahead {
			t.Fatalf("it holds %d frames, want %d", buffer.Len(), ahead)
		}
		got = append(got, render(m, 700)...)
	}
	if !slices.Equal(got[2*Delay:][:len(samples)], signal.Floats(samples)) {
		t.Error("the output is not what was written")
	}
}
