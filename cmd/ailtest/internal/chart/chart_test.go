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
	c.finish()
	if n := len(c.columns); n > maxColumns {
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
	for n, p := range []*sample.Playing{{Handle: 1, Priority: sample.Ambience}, {Handle: 2, Stole: 1, Priority: sample.Critical}, nil, nil} {
		var status ail.Status
		status.Samples.Voices[3], status.Samples.Steals = p, min(n, 1)
		c.Observe(status, map[uint32]string{0: "a\nname"}, "")
		c.Record(make([]float32, 2*448)) // about 10 ms, in whole columns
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
	for seconds, want := range map[float64]any{0.005: classColours[sample.Ambience], 448.0 / ail.SampleRate: stealColour, 0.015: classColours[sample.Critical], 0.025: stripe} {
		if got := picture.At(int(c.x(seconds)), voice3); got != want {
			t.Errorf("at %g s the lane is %v, want %v", seconds, got, want)
		}
	}
}

func TestALongMixKeepsABriefSampleInBoundedMemory(t *testing.T) {
	c, tick := New(0), make([]float32, 2*441)
	for n := range 3000 {
		var status ail.Status
		if n == 1000 || n == 2900 {
			status.Samples.Voices[0] = &sample.Playing{Handle: sample.Handle(n)}
		}
		c.Observe(status, nil, "")
		c.Record(tick)
	}
	var shown []sample.Handle
	for _, column := range c.columns {
		shown = append(shown, column.lanes[firstVoice].handle)
	}
	if len(shown) > maxColumns || !slices.Equal(slices.Compact(shown), []sample.Handle{0, 1000, 0, 2900, 0}) {
		t.Errorf("%d columns show %v", len(c.columns), slices.Compact(shown))
	}
}
