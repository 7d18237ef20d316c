package chart

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"github.com/goail/goail/ail"
)

const (
	maxColumns = 2048 // past this, neighbours are merged, so that any length takes the same memory
	fftSize    = 2048
	bands      = 200
	lowestHz   = 50
	highestHz  = 22000
)

// A column sums up a stretch of the mix.
type column struct {
	frames       int
	peak, energy [2]float64 // left and right
	spectra      int
	power        [bands]float32 // the sum of so many spectra
}

func (c *column) merge(next *column) {
	c.frames += next.frames
	c.spectra += next.spectra
	for side := range 2 {
		c.peak[side] = max(c.peak[side], next.peak[side])
		c.energy[side] += next.energy[side]
	}
	for band, power := range next.power {
		c.power[band] += power
	}
}

// An analyser turns the mix into columns of equal length.
type analyser struct {
	columns      []*column
	columnFrames int
	frames       int64

	ring, scratch [fftSize]float64 // both sides in one
	fft           *fourier.FFT
	hann          window.Values
	bins          []complex128
}

func newAnalyser() *analyser {
	return &analyser{columnFrames: 64, fft: fourier.NewFFT(fftSize), hann: window.NewValues(window.Hann, fftSize)}
}

func (a *analyser) write(stereo []float32) {
	for ; len(stereo) >= 2; stereo = stereo[2:] {
		c := a.current()
		for side, v := range stereo[:2] {
			c.peak[side] = max(c.peak[side], math.Abs(float64(v)))
			c.energy[side] += float64(v * v)
		}
		c.frames++
		a.push(float64(stereo[0]+stereo[1]) / 2)
	}
}

// current returns the column for the next frame.
func (a *analyser) current() *column {
	n := len(a.columns)
	if n > 0 && a.columns[n-1].frames < a.columnFrames {
		return a.columns[n-1]
	}
	if n == maxColumns {
		for i := range n / 2 {
			a.columns[i] = a.columns[2*i]
			a.columns[i].merge(a.columns[2*i+1])
		}
		a.columns, a.columnFrames = a.columns[:n/2], 2*a.columnFrames
	}
	a.columns = append(a.columns, new(column))
	return a.columns[len(a.columns)-1]
}

// push takes a spectrum when one is due, for the column at the middle of its window.
func (a *analyser) push(v float64) {
	a.ring[a.frames%fftSize] = v
	a.frames++
	middle := a.frames - fftSize/2
	if middle <= 0 || middle%int64(min(a.columnFrames, fftSize/2)) != 0 {
		return
	}
	oldest := a.frames % fftSize
	copy(a.scratch[copy(a.scratch[:], a.ring[oldest:]):], a.ring[:oldest])
	a.bins = a.fft.Coefficients(a.bins, a.hann.Transform(a.scratch[:]))

	c := a.columns[min(int((middle-1)/int64(a.columnFrames)), len(a.columns)-1)]
	c.spectra++
	for band := range bands {
		// Low bands lie between two bins, and high ones span many.
		low, high := bandEdges[band], bandEdges[band+1]
		_, between := math.Modf(low)
		power := (1-between)*a.power(int(low)) + between*a.power(int(low)+1)
		for bin := int(low) + 1; bin <= int(high); bin++ {
			power = max(power, a.power(bin))
		}
		c.power[band] += float32(power)
	}
}

// power is 1 for a tone at full scale.
func (a *analyser) power(bin int) float64 {
	v := a.bins[bin]
	return (real(v)*real(v) + imag(v)*imag(v)) * 16 / (fftSize * fftSize)
}

// finish takes the spectra of the last columns.
func (a *analyser) finish() {
	for range fftSize / 2 {
		a.push(0)
	}
}

// bandEdges is in bins, evenly spaced in pitch.
var bandEdges = func() (edges [bands + 1]float64) {
	for i := range edges {
		edges[i] = lowestHz * math.Pow(highestHz/lowestHz, float64(i)/bands) * fftSize / ail.SampleRate
	}
	return edges
}()
