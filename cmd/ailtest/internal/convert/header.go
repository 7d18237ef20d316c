package convert

import (
	"bytes"
	"encoding/binary"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/cmd/ailtest/internal/output"
)

// adpcmHeader returns everything that comes before the blocks in a WAV file of ADPCM.
func adpcmHeader(format adpcm.Format, rate int, frames int64) ([]byte, error) {
	var empty bytes.Buffer
	if err := format.WriteWAV(&empty, rate, 0, nil); err != nil {
		return nil, err
	}
	size := dataSize(format, frames)
	if max(size, frames) > output.MaxWAVData {
		return nil, output.ErrTooLong
	}
	// The header ends with the fact chunk's count of frames, and the data chunk's name and size.
	header := empty.Bytes()
	binary.LittleEndian.PutUint32(header[4:], uint32(int64(len(header))-8+size+size%2))
	binary.LittleEndian.PutUint32(header[len(header)-12:], uint32(frames))
	binary.LittleEndian.PutUint32(header[len(header)-4:], uint32(size))
	return header, nil
}
