package output

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"unsafe"

	"github.com/go-audio/audio"
	"github.com/go-audio/wav"
	"golang.org/x/sys/cpu"
)

// MaxWAVData is the most bytes of sound that a WAV header can describe, with room for the other chunks.
const MaxWAVData = math.MaxUint32 - 4096

// ErrTooLong means that a sound has more than [MaxWAVData] bytes.
var ErrTooLong = errors.New("the sound is too long for a WAV file, which holds 4 GiB")

// PCMHeader returns everything that comes before the samples in a WAV file of 16-bit PCM.
func PCMHeader(rate, channels int, frames int64) ([]byte, error) {
	const bits, formatPCM = 16, 1
	size := frames * int64(channels) * bits / 8
	if size > MaxWAVData {
		return nil, ErrTooLong
	}
	// NewEncoder allocates room for a minute of sound at the rate that it is given. That room
	// would never be used here, so it is given 1 Hz and the real rate is set afterwards.
	var buffer headerBuffer
	encoder := wav.NewEncoder(&buffer, 1, bits, channels, formatPCM)
	encoder.SampleRate = rate
	if err := encoder.Write(&audio.IntBuffer{Format: &audio.Format{NumChannels: channels}}); err != nil {
		return nil, err
	}
	// The encoder would fill in the two sizes by seeking back at the end, which a pipe cannot do.
	header := buffer.Bytes()
	binary.LittleEndian.PutUint32(header[4:], uint32(int64(len(header))-8+size))
	binary.LittleEndian.PutUint32(header[len(header)-4:], uint32(size))
	return header, nil
}

// A headerBuffer has the Seek method that wav.Encoder requires. Only the encoder's Close calls it, and that is not used here.
type headerBuffer struct{ bytes.Buffer }

func (*headerBuffer) Seek(int64, int) (int64, error) { return 0, errors.ErrUnsupported }

// WriteSamples writes a block of samples as a WAV file stores them, in one call to w.
func WriteSamples(w io.Writer, samples []int16) error {
	if cpu.IsBigEndian {
		return binary.Write(w, binary.LittleEndian, samples)
	}
	// The samples already have the right bytes, and converting them would cost more than decoding them.
	_, err := w.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 2*len(samples)))
	return err
}

// A WAV writes a file of 16-bit PCM whose length is not known beforehand.
type WAV struct {
	file           io.WriteSeeker
	rate, channels int
	frames         int64   // the number that have been written to the file
	pending        []int16 // samples that wait until there are enough for a large write
}

// NewWAV starts a WAV file at the start of file.
func NewWAV(file io.WriteSeeker, rate, channels int) *WAV {
	return &WAV{file: file, rate: rate, channels: channels}
}

// WriteFloat appends interleaved frames whose full scale is 1.
func (w *WAV) WriteFloat(samples []float32) error {
	const writeSize = 1 << 16
	start := len(w.pending)
	w.pending = slices.Grow(w.pending, len(samples))[:start+len(samples)]
	for i, v := range samples {
		// Adding a half and cutting off the fraction rounds as math.Round does, in a third of the time.
		scaled := float64(v) * 32768
		w.pending[start+i] = int16(min(max(int64(scaled+math.Copysign(0.5, scaled)), math.MinInt16), math.MaxInt16))
	}
	if len(w.pending) < writeSize {
		return nil
	}
	return w.flush()
}

func (w *WAV) flush() error {
	isFirst := w.frames == 0
	w.frames += int64(len(w.pending) / w.channels)
	if w.frames*int64(2*w.channels) > MaxWAVData {
		return ErrTooLong
	}
	if isFirst { // This header only keeps the place. Close writes it again, with the right length.
		if err := w.writeHeader(); err != nil {
			return err
		}
	}
	err := WriteSamples(w.file, w.pending)
	w.pending = w.pending[:0]
	return err
}

func (w *WAV) writeHeader() error {
	header, err := PCMHeader(w.rate, w.channels, w.frames)
	if err == nil {
		_, err = w.file.Write(header)
	}
	return err
}

// Close writes the last samples and the final header. It leaves the file open.
func (w *WAV) Close() error {
	if err := w.flush(); err != nil {
		return err
	}
	if _, err := w.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return w.writeHeader()
}
