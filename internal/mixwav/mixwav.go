// Package mixwav saves the mixer's output as a WAV file of 16-bit stereo, through go-audio/wav. That module is under
// Apache-2.0, so only tools and tests may import this package.
package mixwav

import (
	"bufio"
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
type Writer struct{ encoder *wav.Encoder }

// NewWriter starts a WAV file at the start of file.
func NewWriter(file io.WriteSeeker) *Writer {
	encoder := wav.NewEncoder(bufferedFile{bufio.NewWriterSize(file, 1<<16), file}, mixer.Rate, bits, channels, tagPCM)
	_ = encoder.Write(&audio.IntBuffer{}) // This puts the header in the buffer, so that a file of no frames has one too.
	return &Writer{encoder}
}

// Write appends interleaved frames whose full scale is 1.
func (w *Writer) Write(stereo []float32) (err error) {
	// The encoder would let the sizes in the header wrap around. Its count is an int, which may have only 32 bits.
	if int64(uint32(w.encoder.WrittenBytes))+int64(len(stereo))*bits/8 > wavfile.MaxData {
		return wavfile.ErrTooLong
	}
	// The encoder calls binary.Write for each value, which is fastest for a pointer to one number that holds both samples.
	var frame uint32
	for ; len(stereo) >= channels && err == nil; stereo = stereo[channels:] {
		frame = uint32(to16Bit(stereo[0])) | uint32(to16Bit(stereo[1]))<<16
		err = w.encoder.WriteFrame(&frame)
	}
	return err
}

// to16Bit returns the bits of a 16-bit sample. It rounds as math.Round does, in a third of the time.
func to16Bit(sample float32) uint16 {
	scaled := float64(sample) * 32768
	return uint16(min(max(int64(scaled+math.Copysign(0.5, scaled)), math.MinInt16), math.MaxInt16))
}

// Close writes the last samples, and puts the length in the header. It leaves the file open.
func (w *Writer) Close() error { return w.encoder.Close() }

// A bufferedFile gathers the encoder's small writes. The encoder's Close ends with a seek, which flushes the last of them.
type bufferedFile struct {
	*bufio.Writer
	file io.Seeker
}

func (b bufferedFile) Seek(offset int64, whence int) (int64, error) {
	flushErr := b.Flush()
	position, err := b.file.Seek(offset, whence)
	return position, cmp.Or(flushErr, err)
}
