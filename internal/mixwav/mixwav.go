// Package mixwav saves the mixer's output as a WAV file of 16-bit stereo, through go-audio/wav. That module is under
// Apache-2.0, so only tools and tests may import this package.
package mixwav

import (
	"cmp"
	"io"
	"math"
	"sync"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"

	"github.com/goail/goail/internal/wavfile"
	"github.com/goail/goail/mixer"
)

const channels, bits, tagPCM = 2, 16, 1

// A Writer writes a file whose length is not known beforehand.
type Writer struct {
	pending []int // samples that wait until there are enough for a large write

	// The encoder takes about as long as the mixer, so it runs on another goroutine. That owns the
	// fields below until encoding is done.
	encoding sync.WaitGroup
	encoder  *wav.Encoder
	buffer   audio.IntBuffer
	err      error
}

// NewWriter starts a WAV file at the start of file.
func NewWriter(file io.WriteSeeker) *Writer {
	format := &audio.Format{NumChannels: channels, SampleRate: mixer.Rate}
	return &Writer{encoder: wav.NewEncoder(file, mixer.Rate, bits, channels, tagPCM), buffer: audio.IntBuffer{Format: format}}
}

// Write appends interleaved frames whose full scale is 1.
func (w *Writer) Write(stereo []float32) error {
	for _, v := range stereo {
		// Adding a half and cutting off the fraction rounds as math.Round does, in a third of the time.
		scaled := float64(v) * 32768
		w.pending = append(w.pending, int(min(max(int64(scaled+math.Copysign(0.5, scaled)), math.MinInt16), math.MaxInt16)))
	}
	if len(w.pending) < 1<<15 {
		return nil
	}
	return w.flush()
}

// flush starts to encode the pending samples, unless an earlier write has failed.
func (w *Writer) flush() error {
	w.encoding.Wait()
	// The encoder would let the sizes in the header wrap around. Its count is an int, which may have only 32 bits.
	if int64(uint32(w.encoder.WrittenBytes))+int64(len(w.pending))*bits/8 > wavfile.MaxData {
		return wavfile.ErrTooLong
	}
	if w.err != nil {
		return w.err
	}
	w.buffer.Data, w.pending = w.pending, w.buffer.Data[:0]
	w.encoding.Go(func() { w.err = w.encoder.Write(&w.buffer) })
	return nil
}

// Close writes the last samples, and puts the length in the header. It leaves the file open.
func (w *Writer) Close() error {
	err := w.flush()
	w.encoding.Wait()
	return cmp.Or(err, w.err, w.encoder.Close())
}
