// Command spectrum plots what each resampler makes of one tone, as a PNG on standard output.
package main

import (
	"image/color"
	"math/cmplx"
	"os"
	"strconv"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

const (
	rate      = 11025
	tone      = 0.45 // of the rate
	pitchbend = 4096
	amplitude = 0.5
	frames    = 1 << 13
	floor     = -120 // dB
)

// spectrum returns levels in dB relative to the source tone, by frequency in kHz.
func spectrum(resampler mixer.Resampler) plotter.XYs {
	snd := ail.OpenOffline(ail.Config{Resampler: resampler})
	defer snd.Close()
	signal.Must(snd.PlaySample(signal.WAV(rate, 1, signal.Sine(tone, amplitude, rate)), 1, pitchbend, 1, 127, 64))
	out, left := make([]float32, 2*frames), make([]float64, frames)
	snd.Render(out[:2*mixer.ChunkFrames])
	snd.Render(out)
	for i := range left {
		left[i] = float64(out[2*i])
	}

	const windowGain = 0.355768
	var points plotter.XYs
	for i, c := range fourier.NewFFT(frames).Coefficients(nil, window.Nuttall(left)) {
		level := signal.DB(cmplx.Abs(c) * 2 / frames / windowGain / amplitude)
		points = append(points, plotter.XY{X: float64(i) * ail.SampleRate / frames / 1000, Y: max(level, floor)})
	}
	return points
}

func main() {
	p := plot.New()
	p.Title.Text = "A 4,961 Hz tone in an 11,025 Hz sample: 0.45 of its rate"
	p.X.Label.Text, p.Y.Label.Text = "kHz", "dB"
	p.Add(plotter.NewGrid())
	for _, curve := range []struct {
		name      string
		resampler mixer.Resampler
		colour    color.RGBA
	}{{"linear", mixer.Linear, color.RGBA{230, 140, 60, 255}}, {"goail", mixer.BandLimited, color.RGBA{20, 70, 160, 255}}} {
		line := signal.Must(plotter.NewLine(spectrum(curve.resampler)))
		line.Color = curve.colour
		p.Add(line)
		p.Legend.Add(curve.name, line)
	}
	p.Legend.Top, p.Y.Max = true, 0
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks(0, 22, 2), ticks(floor, 0, 20)
	png := signal.Must(p.WriterTo(8*vg.Inch, 3.5*vg.Inch, "png"))
	signal.Must(png.WriteTo(os.Stdout))
}

func ticks(first, last, step int) (marks plot.ConstantTicks) {
	for value := first; value <= last; value += step {
		marks = append(marks, plot.Tick{Value: float64(value), Label: strconv.Itoa(value)})
	}
	return marks
}
