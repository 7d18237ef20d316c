// Package wavfile writes the headers of WAV files whose length is known beforehand, so that they can go to a pipe or into
// memory. It imports no other module, and so may be part of the library that is linked into the engine.
package wavfile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"unsafe"
)

// MaxData is the most bytes of sound that a header can describe, with room for the other chunks.
const MaxData = math.MaxUint32 - 4096

// ErrTooLong means that a sound has more than [MaxData] bytes.
var ErrTooLong = errors.New("the sound is too long for a WAV file, which holds 4 GiB")

// Format is the start of a fmt chunk, which every codec has.
type Format struct {
	Tag, Channels   uint16
	Rate, ByteRate  uint32
	BlockSize, Bits uint16
}

// Chunk returns a chunk that holds the fields, which must have a fixed size, in little-endian order.
func Chunk(id string, fields ...any) []byte {
	var body []byte
	for _, field := range fields {
		body, _ = binary.Append(body, binary.LittleEndian, field)
	}
	return slices.Concat(chunkHeader(id, int64(len(body))), body)
}

func chunkHeader(id string, size int64) []byte {
	return binary.LittleEndian.AppendUint32([]byte(id), uint32(size))
}

// Header returns all that comes before dataSize bytes of sound: the chunks, and the start of the data chunk. If dataSize
// is odd, a zero byte must follow the sound.
func Header(dataSize int64, chunks ...[]byte) ([]byte, error) {
	if dataSize > MaxData {
		return nil, ErrTooLong
	}
	body := slices.Concat([]byte("WAVE"), slices.Concat(chunks...), chunkHeader("data", dataSize))
	return slices.Concat(chunkHeader("RIFF", int64(len(body))+dataSize+dataSize%2), body), nil
}

// PCMHeader is [Header] for PCM samples of 8 or 16 bits.
func PCMHeader(rate, channels, bits int, frames int64) ([]byte, error) {
	const tagPCM = 1
	frameSize := channels * bits / 8
	format := Format{tagPCM, uint16(channels), uint32(rate), uint32(rate * frameSize), uint16(frameSize), uint16(bits)}
	return Header(frames*int64(frameSize), Chunk("fmt ", format))
}

// WriteSamples writes 16-bit samples as a WAV file stores them.
func WriteSamples(w io.Writer, samples []int16) error {
	if isBigEndian := binary.NativeEndian.Uint16([]byte{0, 1}) == 1; isBigEndian {
		return binary.Write(w, binary.LittleEndian, samples)
	}
	// The samples already have the right bytes, and converting them would cost more than decoding them.
	_, err := w.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(samples))), 2*len(samples)))
	return err
}
