package mixer

import (
	"runtime"
	"slices"
	"testing"

	"github.com/goail/goail/internal/signal"
)

func TestQueueLosesNothingWhileAnotherGoroutineWrites(t *testing.T) {
	samples := signal.Noise(1, 2*60000)
	samples = slices.DeleteFunc(samples, func(s int16) bool { return s == 0 })[:2*59000]
	m, q := New(BandLimited), must(NewQueue(Rate, 2))
	v := m.Video.NewVoice(q)
	v.Play()
	go func() {
		defer q.Close()
		for piece := range slices.Chunk(samples, 2*777) {
			for q.Len() > 5000 {
				runtime.Gosched()
			}
			q.Write(piece)
		}
	}()
	var heard []float32
	for ended := false; !ended; runtime.Gosched() {
		ended = v.Ended()
		heard = append(heard, slices.DeleteFunc(render(m, 300), func(v float32) bool { return v == 0 })...)
	}
	if !slices.Equal(heard, signal.Floats(samples)) {
		t.Errorf("heard %d samples that are not the %d written", len(heard), len(samples))
	}
}

func TestFramesThatComeJustInTimeHaveNoSeam(t *testing.T) {
	for _, rate := range []int{1000, 4000, 8000, 11025, 22050, 48000, 96000, 192000} {
		m, q := New(BandLimited), must(NewQueue(rate, 1))
		m.Video.NewVoice(q).Play()
		var out []float32
		const hertz, piecesPerSecond = 310.0, 25
		for piece := range slices.Chunk(signal.Sine(hertz/float64(rate), 0.5, rate/5), rate/piecesPerSecond) {
			q.Write(piece)
			out = append(out, renderLeft(m, Rate/piecesPerSecond)...)
		}
		if _, rest := signal.Fit(out[1500:], hertz/Rate); rest > -70 {
			t.Errorf("%d Hz: the rest is at %.1f dB", rate, rest)
		}
	}
}

func TestQueueEndsWithItsLastFrame(t *testing.T) {
	m, q := New(BandLimited), must(NewQueue(22050, 1))
	q.Write(signal.Constant(0.5, 500))
	q.Close()
	v := m.Music.NewVoice(q)
	v.Play()
	render(m, 999)
	if v.Ended() {
		t.Error("it ends early")
	}
	render(m, 1)
	if !v.Ended() || q.Len() != 0 {
		t.Error("it ends late")
	}
}
