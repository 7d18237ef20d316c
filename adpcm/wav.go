package adpcm

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

var wavTags = [...]uint16{IMA: 17, MS: 2}

// WriteWAV writes data, which is in format f, as a WAV file with a sample rate of rate Hz.
// frames is the length of the sound without its padding, which goes in the fact chunk.
// Nothing is written if a WAV header cannot describe the sound.
//
// For a file that most programs can read, use mono or stereo and the standard coefficients.
// SoX reads other files too, but FFmpeg refuses or misreads them.
func (f Format) WriteWAV(w io.Writer, rate, frames int, data []byte) error {
	header, err := f.wavHeader(rate, int64(frames), int64(len(data)))
	if err != nil {
		return err
	}
	for _, part := range [][]byte{header, data, make([]byte, len(data)%2)} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// WAVHeader returns the start of a WAV file, for a writer that knows the length of the sound but
// does not hold it all. The blocks that [Format.Encode] makes of that many frames must follow,
// and then one zero byte if their total size is odd.
func (f Format) WAVHeader(rate int, frames int64) ([]byte, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	if frames > math.MaxUint32 {
		return nil, fmt.Errorf("%d frames are too many for a WAV file", frames)
	}
	blocks := (frames + int64(f.BlockFrames()) - 1) / int64(f.BlockFrames())
	return f.wavHeader(rate, frames, blocks*int64(f.BlockSize))
}

// wavHeader returns everything that comes before dataSize bytes of blocks.
func (f Format) wavHeader(rate int, frames, dataSize int64) ([]byte, error) {
	format, err := f.wavFormat(rate)
	if err != nil {
		return nil, err
	}
	if held := f.Frames(dataSize); frames < 0 || frames > held {
		return nil, fmt.Errorf("a length of %d frames does not fit ADPCM data that holds %d", frames, held)
	}
	chunks := append(appendChunkHeader(nil, "fmt ", int64(len(format))), format...)
	chunks = binary.LittleEndian.AppendUint32(appendChunkHeader(chunks, "fact", 4), uint32(frames))
	chunks = appendChunkHeader(chunks, "data", dataSize)
	size := int64(len("WAVE")+len(chunks)) + dataSize + dataSize%2
	if max(size, frames) > math.MaxUint32 {
		return nil, fmt.Errorf("%d frames in %d bytes are too many for a WAV file", frames, dataSize)
	}
	return append(append(appendChunkHeader(nil, "RIFF", size), "WAVE"...), chunks...), nil
}

func appendChunkHeader(b []byte, id string, size int64) []byte {
	return binary.LittleEndian.AppendUint32(append(b, id...), uint32(size))
}

// wavFormat returns the body of the fmt chunk.
func (f Format) wavFormat(rate int) ([]byte, error) {
	if err := f.Validate(); err != nil {
		return nil, err
	}
	if f.BlockFrames() > math.MaxUint16 {
		return nil, fmt.Errorf("%w: a block of %d frames is over a WAV file's limit of %d", ErrFormat, f.BlockFrames(), math.MaxUint16)
	}
	byteRate := math.Ceil(float64(rate) * float64(f.BlockSize) / float64(f.BlockFrames()))
	if rate < 1 || max(float64(rate), byteRate) > math.MaxUint32 {
		return nil, fmt.Errorf("a WAV file cannot have a rate of %d Hz", rate)
	}

	le := binary.LittleEndian
	extra := le.AppendUint16(nil, uint16(f.BlockFrames()))
	if f.Codec == MS {
		extra = le.AppendUint16(extra, uint16(len(f.coefficients())))
		for _, pair := range f.coefficients() {
			extra = le.AppendUint16(le.AppendUint16(extra, uint16(pair[0])), uint16(pair[1]))
		}
	}
	fields, err := binary.Append(nil, le, struct {
		tag, channels              uint16
		rate, byteRate             uint32
		blockSize, bits, extraSize uint16
	}{wavTags[f.Codec], uint16(f.Channels), uint32(rate), uint32(byteRate), uint16(f.BlockSize), 4, uint16(len(extra))})
	return append(fields, extra...), err
}
