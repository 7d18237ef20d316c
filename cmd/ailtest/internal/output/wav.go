package output

import (
	"errors"
	"io"
	"math"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"
)

// MaxWAVData is the most bytes of sound that a WAV header can describe, with room for the header.
const MaxWAVData = math.MaxUint32 - 4096

// ErrTooLong means that a sound has passed [MaxWAVData].
var ErrTooLong = errors.New("the sound is too long for a WAV file, which holds 4 GiB")

// A WAV writes 16-bit PCM as it comes.
type WAV struct {
	encoder *wav.Encoder
	buffer  audio.IntBuffer
	size    int64
}

// NewWAV starts a WAV file on w.
func NewWAV(w io.WriteSeeker, rate, channels int) *WAV {
	const bits, pcm = 16, 1
	return &WAV{
		encoder: wav.NewEncoder(w, rate, bits, channels, pcm),
		buffer:  audio.IntBuffer{Format: &audio.Format{NumChannels: channels, SampleRate: rate}},
	}
}

// Write appends interleaved frames.
func (w *WAV) Write(samples []int16) error {
	for _, v := range samples {
		w.buffer.Data = append(w.buffer.Data, int(v))
	}
	return w.flush()
}

// WriteFloat appends interleaved frames whose full scale is 1.
func (w *WAV) WriteFloat(samples []float32) error {
	for _, v := range samples {
		w.buffer.Data = append(w.buffer.Data, min(int(math.Round(float64(v)*32768)), math.MaxInt16))
	}
	return w.flush()
}

func (w *WAV) flush() error {
	if w.size += 2 * int64(len(w.buffer.Data)); w.size > MaxWAVData {
		return ErrTooLong
	}
	err := w.encoder.Write(&w.buffer)
	w.buffer.Data = w.buffer.Data[:0]
	return err
}

// Close completes the header, and leaves the writer open.
func (w *WAV) Close() error { return w.encoder.Close() }
