// Package signal makes test sounds and measures output, for package audiotest and the project's own tests and benchmarks.
package signal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/internal/wavfile"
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

// Constant returns a steady level. When it is played, each output value shows the gain at that moment.
func Constant(level float64, samples int) []int16 {
	return slices.Repeat([]int16{int16(level * (1 << 15))}, samples)
}

// Floats scales 16-bit samples to -1..1, as the mixer does.
func Floats(samples []int16) []float32 {
	x := make([]float32, len(samples))
	for i, s := range samples {
		x[i] = float32(s) / (1 << 15)
	}
	return x
}

// Sides separates interleaved stereo.
func Sides[T any](stereo []T) (left, right []T) {
	left, right = make([]T, len(stereo)/2), make([]T, len(stereo)/2)
	for i := range left {
		left[i], right[i] = stereo[2*i], stereo[2*i+1]
	}
	return left, right
}

// Bytes joins strings, little-endian numbers of fixed size, and slices of those.
func Bytes(values ...any) (data []byte) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			value = []byte(text)
		}
		data = Must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}

// WAV returns a PCM file of interleaved signed 16-bit or unsigned 8-bit samples.
func WAV[T int16 | uint8](rate, channels int, samples []T) []byte {
	header := Must(wavfile.PCMHeader(rate, channels, 8*binary.Size(T(0)), int64(len(samples)/channels)))
	return Bytes(header, samples)
}

// ADPCM returns a WAV file of a tone that lasts at least this many frames. It repeats one encoded
// block, so that even a long file is made quickly.
func ADPCM(format adpcm.Format, rate, frames int) []byte {
	block := Must(format.Encode(Sine(0.01, 0.2, format.BlockFrames()*format.Channels)))
	blocks := (frames + format.BlockFrames() - 1) / format.BlockFrames()
	var file bytes.Buffer
	Must(0, format.WriteWAV(&file, rate, blocks*format.BlockFrames(), bytes.Repeat(block, blocks)))
	return file.Bytes()
}

// Must returns value, and panics if err is not nil.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
