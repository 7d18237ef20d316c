// Package signal makes sounds for tests and benchmarks, and measures what comes out.
package signal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/goail/goail/adpcm"
)

// Sine returns a tone. Its frequency is in cycles a frame, and an amplitude of 1 is full scale.
func Sine(frequency, amplitude float64, frames int) []int16 {
	x := make([]int16, frames)
	for i := range x {
		x[i] = int16(math.Round(math.MaxInt16 * amplitude * math.Sin(2*math.Pi*frequency*float64(i))))
	}
	return x
}

// Noise returns white noise at half of full scale, the same for the same seed.
func Noise(seed uint64, samples int) []int16 {
	rng := rand.New(rand.NewPCG(seed, 0))
	x := make([]int16, samples)
	for i := range x {
		x[i] = int16(rng.Int32()) / 2
	}
	return x
}

// Constant returns a steady level, which makes the output tell the gain.
func Constant(level float64, samples int) []int16 {
	return slices.Repeat([]int16{int16(level * (1 << 15))}, samples)
}

// Floats returns samples as a transparent mixer gives them.
func Floats(samples []int16) []float32 {
	x := make([]float32, len(samples))
	for i, s := range samples {
		x[i] = float32(s) / (1 << 15)
	}
	return x
}

// Sides separates interleaved stereo.
func Sides[T any](stereo []T) (left, right []T) {
	for frame := range slices.Chunk(stereo, 2) {
		left, right = append(left, frame[0]), append(right, frame[1])
	}
	return left, right
}

// Bytes returns values as little-endian bytes.
func Bytes(values ...any) (data []byte) {
	for _, value := range values {
		data = must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}

// WAV returns a PCM file of interleaved signed 16-bit or unsigned 8-bit samples.
func WAV[T int16 | uint8](rate, channels int, samples []T) []byte {
	width := binary.Size(T(0))
	size := width * len(samples)
	return Bytes([]byte("RIFF"), uint32(36+size), []byte("WAVEfmt "), uint32(16), uint16(1), uint16(channels),
		uint32(rate), uint32(rate*channels*width), uint16(channels*width), uint16(8*width),
		[]byte("data"), uint32(size), samples)
}

// ADPCM returns a WAV file of a tone that lasts at least this many frames. It is one block over
// and over, which makes even a long file quickly.
func ADPCM(format adpcm.Format, rate, frames int) []byte {
	block := must(format.Encode(Sine(0.01, 0.2, format.BlockFrames()*format.Channels)))
	blocks := (frames + format.BlockFrames() - 1) / format.BlockFrames()
	var file bytes.Buffer
	must(0, format.WriteWAV(&file, rate, blocks*format.BlockFrames(), bytes.Repeat(block, blocks)))
	return file.Bytes()
}

// Fit finds the tone of a frequency in x. It returns its amplitude, and all the rest relative to it in dB.
func Fit(x []float32, frequency float64) (amplitude, rest float64) {
	var ss, cc, sc, xs, xc, xx float64
	for i, sample := range x {
		v := float64(sample)
		sin, cos := math.Sincos(2 * math.Pi * frequency * float64(i))
		ss, cc, sc, xs, xc, xx = ss+sin*sin, cc+cos*cos, sc+sin*cos, xs+v*sin, xc+v*cos, xx+v*v
	}
	a, b := (xs*cc-xc*sc)/(ss*cc-sc*sc), (xc*ss-xs*sc)/(ss*cc-sc*sc)
	tone := a*xs + b*xc
	return math.Hypot(a, b), DB(math.Sqrt(max(xx-tone, 0) / tone))
}

// RMS returns the root of the mean square.
func RMS(x []float32) float64 {
	var sum float64
	for _, v := range x {
		sum += float64(v) * float64(v)
	}
	return math.Sqrt(sum / float64(len(x)))
}

// DB returns a ratio of amplitudes in decibels.
func DB(ratio float64) float64 { return 20 * math.Log10(ratio) }

// Peak returns the largest magnitude.
func Peak(x []float32) float32 { return max(slices.Max(x), -slices.Min(x)) }

// LargestJump returns the largest change from one value to the next.
func LargestJump(x []float32) (jump float32) {
	for i := 1; i < len(x); i++ {
		jump = max(jump, x[i]-x[i-1], x[i-1]-x[i])
	}
	return jump
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
