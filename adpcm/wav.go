package adpcm

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

var wavTags = [...]uint16{IMA: 17, MS: 2}

// WriteWAV writes data, which is in format f, as a WAV file of rate frames a second.
// frames is the length of the sound without its padding, which goes in the fact chunk.
// Nothing is written if a WAV header cannot describe the sound.
//
// For the widest reach keep to mono or stereo and the standard coefficients: SoX reads
// more than that, but FFmpeg refuses or misreads it.
func (f Format) WriteWAV(w io.Writer, rate, frames int, data []byte) error {
	format, err := f.wavFormat(rate)
	if err != nil {
		return err
	}
	if held := f.Frames(int64(len(data))); frames < 0 || int64(frames) > held {
		return fmt.Errorf("a length of %d frames does not fit ADPCM data that holds %d", frames, held)
	}
	chunks := append(chunkHeader(nil, "fmt ", len(format)), format...)
	chunks = binary.LittleEndian.AppendUint32(chunkHeader(chunks, "fact", 4), uint32(frames))
	chunks = chunkHeader(chunks, "data", len(data))
	padding := make([]byte, len(data)%2)
	size := int64(len("WAVE")+len(chunks)+len(padding)) + int64(len(data))
	if max(size, int64(frames)) > math.MaxUint32 {
		return fmt.Errorf("%d frames in %d bytes are too many for a WAV file", frames, len(data))
	}
	header := append(append(chunkHeader(nil, "RIFF", int(size)), "WAVE"...), chunks...)
	for _, part := range [][]byte{header, data, padding} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func chunkHeader(b []byte, id string, size int) []byte {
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
