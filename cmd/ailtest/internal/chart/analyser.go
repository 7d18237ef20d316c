package chart

import (
	"cmp"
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

// A column holds the peak, the energy, the spectrum and the lanes of a short part of the mix.
type column struct {
	frames       int
	peak, energy [2]float64 // left and right
	spectra      int        // how many spectra have been added to power
	power        [bands]float32
	lanes        [lanes]state // the first state of each lane that is not empty
	stolen       [lanes]bool  // whether one sample took the lane's voice from another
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
	for lane, state := range next.lanes {
		c.lanes[lane], c.stolen[lane] = cmp.Or(c.lanes[lane], state), c.stolen[lane] || next.stolen[lane]
	}
}

// An analyser turns the mix into columns of equal length.
type analyser struct {
	columns      []*column
	columnFrames int
	frames       int64        // the number of frames so far
	lanes        [lanes]state // what the lanes show now, which each new column starts with

	ring    [fftSize]float64 // the latest frames, with left and right mixed
	scratch [fftSize]float64 // the same frames in order, as the input of the FFT
	fft     *fourier.FFT
	hann    window.Values
	bins    []complex128
}

// Record takes the next interleaved frames of the mix.
func (a *analyser) Record(stereo []float32) {
	for ; len(stereo) >= 2; stereo = stereo[2:] {
		c := a.current()
		c.frames++
		for side := range 2 {
			v := math.Abs(float64(stereo[side]))
			c.energy[side] += v * v
			if v > c.peak[side] { // This is faster than max, which also looks for NaN.
				c.peak[side] = v
			}
		}
		a.push(float64(stereo[0]+stereo[1]) / 2)
	}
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
	a.columns = append(a.columns, &column{lanes: a.lanes})
	return a.columns[len(a.columns)-1]
}

// push adds a frame to the window. If a spectrum is then due, it adds that to the column at the middle of the window.
func (a *analyser) push(mono float64) {
	a.ring[a.frames%fftSize] = mono
	a.frames++
	// A long column gets only four spectra, which keeps a long mix quick to draw. The hop is a power of two.
	middle, hop := a.frames-fftSize/2, min(a.columnFrames, max(fftSize/2, a.columnFrames/4))
	if middle <= 0 || middle&int64(hop-1) != 0 {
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
		a.push(0)
	}
}

// bandEdges has the edges of the spectrogram's rows, in FFT bins. They are evenly spaced in pitch.
var bandEdges = func() (edges [bands + 1]float64) {
	for i := range edges {
		edges[i] = lowestHz * math.Pow(highestHz/lowestHz, float64(i)/bands) * fftSize / ail.SampleRate
	}
	return edges
}()
