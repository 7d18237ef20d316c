package chart

import (
	"bytes"
	"image/png"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

func TestAToneIsWhereItShouldBe(t *testing.T) {
	const hz = 1000
	stereo := make([]float32, 2*4*ail.SampleRate)
	for i := len(stereo) / 2; i < len(stereo); i += 2 { // on the left, in the second half
		stereo[i] = float32(math.Sin(math.Pi * hz * float64(i) / ail.SampleRate))
	}
	c := New(0)
	c.Record(stereo)
	c.sound.finish()
	if n := len(c.sound.columns); n > maxColumns {
		t.Errorf("%d columns", n)
	}
	pixels := c.pixels()
	before, after := pixels[len(pixels)/2-10], pixels[len(pixels)/2+10]
	if before.peak != [2]float64{} || slices.Max(before.power[:]) != 0 || after.peak[0] < 0.99 || after.peak[1] != 0 {
		t.Errorf("the peaks are %v, and then %v", before.peak, after.peak)
	}
	loudest := slices.Max(after.power[:])
	band := slices.Index(after.power[:], loudest)
	found, db := bandEdges[band]*ail.SampleRate/fftSize, 10*math.Log10(float64(loudest)/float64(after.spectra))
	if math.Abs(found-hz) > 40 || math.Abs(db+6) > 1.5 {
		t.Errorf("found %.0f Hz at %.1f dB", found, db)
	}
}

func TestLanesShowSamplesAndSteals(t *testing.T) {
	c := New(0)
	c.Record(make([]float32, 2*ail.SampleRate/25))
	for n, p := range []*sample.Playing{{Handle: 1, Priority: sample.Ambience}, {Handle: 2, Stole: 1, Priority: sample.Critical}, nil, nil} {
		var status ail.Status
		status.Samples.Voices[3], status.Samples.Steals = p, min(n, 1)
		c.Observe(time.Duration(n)*10*time.Millisecond, status, func(uint32) string { return "a\nname" }, "")
		c.Caption(time.Duration(n+1)*10*time.Millisecond, "a caption that is too long to fit before the next one, or at the end of the axis")
	}
	var file bytes.Buffer
	if err := c.WritePNG(&file, "title"); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	const voice3 = 615 // its row of pixels
	for seconds, want := range map[float64]any{0.005: classColours[sample.Ambience], 0.01: stealColour, 0.015: classColours[sample.Critical], 0.025: stripe} {
		if got := picture.At(int(c.x(seconds)), voice3); got != want {
			t.Errorf("at %g s the lane is %v, want %v", seconds, got, want)
		}
	}
}

func TestALongMixKeepsABoundedNumberOfMarks(t *testing.T) {
	c := New(0)
	for n := range 5 * maxMarks {
		var status ail.Status
		status.Samples.Voices[0], status.Samples.Steals = &sample.Playing{Handle: sample.Handle(n + 1), Stole: sample.Handle(n)}, n
		c.Observe(time.Duration(n)*10*time.Millisecond, status, func(uint32) string { return "" }, "")
	}
	spans, steals := c.spans[firstVoice], c.steals[firstVoice]
	if len(spans) > maxMarks || len(steals) > maxMarks || len(spans) < width || len(steals) < width {
		t.Errorf("it has %d spans and %d steals", len(spans), len(steals))
	}
	for i := 1; i < len(spans); i++ {
		if spans[i].from != spans[i-1].to {
			t.Fatalf("there is a hole before %+v", spans[i])
		}
	}
}
