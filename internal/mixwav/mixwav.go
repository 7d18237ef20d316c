// Package mixwav saves the mixer's output as a WAV file of 16-bit stereo, through go-audio/wav. That module is under
// Apache-2.0, so only tools and tests may import this package.
package mixwav

import (
	"cmp"
	"io"
	"math"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"github.com/goail/goail/internal/wavfile"
	"github.com/goail/goail/mixer"
)

const channels, bits, tagPCM = 2, 16, 1

// A Writer writes a file whose length is not known beforehand.
type Writer struct {
	encoder *wav.Encoder
	pending audio.IntBuffer // samples that wait until there are enough for a large write
}

// NewWriter starts a WAV file at the start of file.
func NewWriter(file io.WriteSeeker) *Writer {
	format := &audio.Format{NumChannels: channels, SampleRate: mixer.Rate}
	return &Writer{wav.NewEncoder(file, mixer.Rate, bits, channels, tagPCM), audio.IntBuffer{Format: format}}
}

// Write appends interleaved frames whose full scale is 1.
func (w *Writer) Write(stereo []float32) error {
	for _, v := range stereo {
		w.pending.Data = append(w.pending.Data, min(max(int(math.Round(float64(v)*32768)), math.MinInt16), math.MaxInt16))
	}
	if len(w.pending.Data) < 1<<15 {
		return nil
	}
	return w.flush()
}

func (w *Writer) flush() error {
	// The encoder would let the sizes in the header wrap around. Its count is an int, which may have only 32 bits.
	if int64(uint32(w.encoder.WrittenBytes))+int64(len(w.pending.Data))*bits/8 > wavfile.MaxData {
		return wavfile.ErrTooLong
	}
	err := w.encoder.Write(&w.pending)
	w.pending.Data = w.pending.Data[:0]
	return err
}

// Close writes the last samples, and puts the length in the header. It leaves the file open.
func (w *Writer) Close() error { return cmp.Or(w.flush(), w.encoder.Close()) }
