package mixer

import (
	"slices"
	"testing"

	"github.com/goail/goail/internal/signal"
)

func TestAnEndedSampleLeavesItsMemoryButNotItsSoundToTheNext(t *testing.T) {
	for len(spareRings) > 0 {
		<-spareRings
	}
	playToEnd := func(samples []int16) (memory *int16, output []float32) {
		m, buffer := New(BandLimited), must(NewSampleBuffer(Rate/2, 1, 1000, int64(len(samples)), 1))
		memory = &buffer.Space()[0]
		buffer.Commit(copy(buffer.Space(), samples))
		m.Samples.NewVoice(buffer).Play()
		return memory, render(m, 3000)
	}
	_, want := playToEnd(signal.Noise(1, 300))
	before, _ := playToEnd(signal.Noise(2, 900))
	after, got := playToEnd(signal.Noise(1, 300))
	if after != before {
		t.Error("the memory was not used again")
	}
	if !slices.Equal(got, want) {
		t.Error("the sample sounds different in used memory")
	}
}
