package adpcm

import (
	"fmt"
	"io"
	"math"

	"github.com/goail/goail/internal/wavfile"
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
	for _, part := range [][]byte{header, data, make([]byte, len(data)%2)} {
		if err == nil {
			_, err = w.Write(part)
		}
	}
	return err
}

// WAVHeader returns the start of a WAV file, for a writer that knows the length of the sound but
// does not hold it all. The blocks that [Format.Encode] makes of that many frames must follow,
// and then one zero byte if their total size is odd.
func (f Format) WAVHeader(rate int, frames int64) ([]byte, error) {
	blockFrames := int64(max(f.BlockFrames(), 1)) // It is 0 for a format that wavHeader refuses.
	blocks := (frames + blockFrames - 1) / blockFrames
	return f.wavHeader(rate, frames, blocks*int64(f.BlockSize))
}

// wavHeader returns everything that comes before dataSize bytes of blocks.
func (f Format) wavHeader(rate int, frames, dataSize int64) ([]byte, error) {
	byteRate := math.Ceil(float64(rate) * float64(f.BlockSize) / float64(f.BlockFrames()))
	switch err := f.Validate(); {
	case err != nil:
		return nil, err
	case f.BlockFrames() > math.MaxUint16:
		return nil, fmt.Errorf("%w: a block of %d frames is over a WAV file's limit of %d", ErrFormat, f.BlockFrames(), math.MaxUint16)
	case rate < 1 || max(float64(rate), byteRate) > math.MaxUint32:
		return nil, fmt.Errorf("a WAV file cannot have a rate of %d Hz", rate)
	case frames > math.MaxUint32:
		return nil, wavfile.ErrTooLong
	case frames < 0 || frames > f.Frames(dataSize):
		return nil, fmt.Errorf("a length of %d frames does not fit ADPCM data that holds %d", frames, f.Frames(dataSize))
	}
	format := wavfile.Format{
		Tag: wavTags[f.Codec], Channels: uint16(f.Channels), Rate: uint32(rate), ByteRate: uint32(byteRate), BlockSize: uint16(f.BlockSize), Bits: 4,
	}
	// The first of the codec's own fields is the size of the others.
	chunk := wavfile.Chunk("fmt ", format, uint16(2), uint16(f.BlockFrames()))
	if pairs := f.coefficients(); f.Codec == MS {
		chunk = wavfile.Chunk("fmt ", format, uint16(4+4*len(pairs)), uint16(f.BlockFrames()), uint16(len(pairs)), pairs)
	}
	return wavfile.Header(dataSize, chunk, wavfile.Chunk("fact", uint32(frames)))
}
