package chart

import (
	"math"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"

	"github.com/goail/goail/ail"
)

const (
	maxColumns = 2048 // Past this, neighbouring columns are merged, so that a mix of any length takes the same memory.
	fftSize    = 2048
	bands      = 200
	lowestHz   = 50
	highestHz  = 22000
)

// A column holds the peak, the energy and the spectrum of a short part of the mix.
type column struct {
	frames       int
	peak, energy [2]float64 // left and right
	spectra      int        // how many spectra have been added to power
	power        [bands]float32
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
	frames       int64 // the number of frames so far

	ring    [fftSize]float64 // the latest frames, with left and right mixed
	scratch [fftSize]float64 // the same frames in order, as the input of the FFT
	fft     *fourier.FFT
	hann    window.Values
	bins    []complex128
}

func newAnalyser() *analyser {
	return &analyser{columnFrames: 64, fft: fourier.NewFFT(fftSize), hann: window.NewValues(window.Hann, fftSize)}
}

// write takes interleaved frames, in runs that end where a column ends or a spectrum is due.
func (a *analyser) write(stereo []float32) {
	for len(stereo) >= 2 {
		c := a.current()
		n := min(len(stereo)/2, a.columnFrames-c.frames, a.framesToSpectrum())
		c.add(stereo[:2*n])
		a.push(stereo[:2*n])
		stereo = stereo[2*n:]
	}
}

func (c *column) add(stereo []float32) {
	var leftPeak, rightPeak, leftEnergy, rightEnergy float32 // The peaks are squared, which takes their sign away.
	for i := 0; i+1 < len(stereo); i += 2 {
		left, right := stereo[i]*stereo[i], stereo[i+1]*stereo[i+1]
		leftEnergy += left
		rightEnergy += right
		if left > leftPeak {
			leftPeak = left
		}
		if right > rightPeak {
			rightPeak = right
		}
	}
	c.frames += len(stereo) / 2
	c.peak = [2]float64{max(c.peak[0], math.Sqrt(float64(leftPeak))), max(c.peak[1], math.Sqrt(float64(rightPeak)))}
	c.energy = [2]float64{c.energy[0] + float64(leftEnergy), c.energy[1] + float64(rightEnergy)}
}

// hop returns the frames from one spectrum to the next. A long column gets four, which keeps a long mix quick to draw.
func (a *analyser) hop() int { return min(a.columnFrames, max(fftSize/2, a.columnFrames/4)) }

// framesToSpectrum returns how many more frames must be pushed until the next spectrum is due.
func (a *analyser) framesToSpectrum() int {
	hop := int64(a.hop())
	middle := a.frames - fftSize/2 // This is negative at the start.
	return int(hop - (middle%hop+hop)%hop)
}

// current returns the column for the next frame. At maxColumns it first merges the columns in pairs.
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

// push adds frames to the window. If a spectrum is then due, it adds that to the column at the middle of the window.
func (a *analyser) push(stereo []float32) {
	if a.framesToSpectrum()-len(stereo)/2 < fftSize { // Otherwise these frames will have left the window by then.
		for i := range len(stereo) / 2 {
			a.ring[(a.frames+int64(i))%fftSize] = float64(stereo[2*i]+stereo[2*i+1]) / 2
		}
	}
	a.frames += int64(len(stereo) / 2)
	middle := a.frames - fftSize/2
	if middle <= 0 || middle%int64(a.hop()) != 0 {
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

// power returns the power in a bin of the last spectrum, which is 1 for a tone at full scale.
func (a *analyser) power(bin int) float64 {
	v := a.bins[bin]
	return (real(v)*real(v) + imag(v)*imag(v)) * 16 / (fftSize * fftSize)
}

// finish pushes half a window of silence, so that the last columns get their spectra too.
func (a *analyser) finish() {
	for range fftSize / 2 {
		a.push([]float32{0, 0})
	}
}

// bandEdges has the edges of the spectrogram's rows, in FFT bins. They are evenly spaced in pitch.
var bandEdges = func() (edges [bands + 1]float64) {
	for i := range edges {
		edges[i] = lowestHz * math.Pow(highestHz/lowestHz, float64(i)/bands) * fftSize / ail.SampleRate
	}
	return edges
}()
