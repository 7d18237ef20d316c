package adpcm

import (
	"errors"
	"fmt"
	"math"
)

// Codec names a block codec.
type Codec int

// The block codecs.
const (
	IMA Codec = iota + 1 // IMA ADPCM, WAV format tag 17
	MS                   // Microsoft ADPCM, WAV format tag 2
)

// String returns "IMA" or "MS".
func (c Codec) String() string {
	switch c {
	case IMA:
		return "IMA"
	case MS:
		return "MS"
	}
	return fmt.Sprintf("Codec(%d)", int(c))
}

const (
	// MaxBlockSize is the largest block that a WAV header can describe.
	MaxBlockSize = math.MaxUint16
	// MaxCoefficients is the number of pairs that an MS block's one-byte predictor can choose from.
	MaxCoefficients = 256
)

// ErrFormat is wrapped by every error about a [Format] that cannot be used.
var ErrFormat = errors.New("invalid ADPCM format")

// Format describes a stream of blocks, as a WAV file's fmt chunk does.
type Format struct {
	Codec     Codec
	Channels  int
	BlockSize int // The bytes in a block, for all channels together. WAV calls it the block align.

	// Coefficients are the predictors that MS blocks choose from, in 256ths.
	// If it is empty, the seven standard ones are used. IMA ignores it.
	Coefficients [][2]int16
}

// Validate returns an error that says why f cannot be used, or nil if it can.
func (f Format) Validate() error {
	switch {
	case f.Codec != IMA && f.Codec != MS:
		return fmt.Errorf("%w: unknown codec %d", ErrFormat, int(f.Codec))
	case f.Channels < 1 || f.Channels > MaxBlockSize:
		return fmt.Errorf("%w: %d channels", ErrFormat, f.Channels)
	case f.BlockSize > MaxBlockSize:
		return fmt.Errorf("%w: a block of %d bytes is over the limit of %d", ErrFormat, f.BlockSize, MaxBlockSize)
	case f.BlockSize < f.headerSize():
		return fmt.Errorf("%w: a block of %d bytes cannot hold its %d-byte header", ErrFormat, f.BlockSize, f.headerSize())
	case f.Codec == MS && len(f.Coefficients) > MaxCoefficients:
		return fmt.Errorf("%w: %d coefficient pairs are over the limit of %d", ErrFormat, len(f.Coefficients), MaxCoefficients)
	}
	return nil
}

// BlockFrames returns the number of frames in a whole block, or 0 if f is not valid.
func (f Format) BlockFrames() int {
	return int(f.Frames(int64(f.BlockSize)))
}

// Frames returns the number of frames in size bytes, a short last block included,
// or 0 if f is not valid. Bytes at the end of a block that do not give every channel a sample
// are ignored. For IMA those are the bytes after the last whole group of 8 frames.
func (f Format) Frames(size int64) int64 {
	if size <= 0 || f.Validate() != nil {
		return 0
	}
	blocks, rest := size/int64(f.BlockSize), size%int64(f.BlockSize)
	return blocks*int64(f.framesIn(f.BlockSize)) + int64(f.framesIn(int(rest)))
}

// framesIn returns the number of frames in one block of size bytes.
func (f Format) framesIn(size int) int {
	body := size - f.headerSize()
	switch {
	case body < 0:
		return 0
	case f.Codec == MS:
		return msHeaderFrames + 2*body/f.Channels
	}
	return imaHeaderFrames + body/(imaGroupSize*f.Channels)*imaGroupFrames
}

func (f Format) headerSize() int {
	if f.Codec == MS {
		return msHeaderSize * f.Channels
	}
	return imaHeaderSize * f.Channels
}

func (f Format) coefficients() [][2]int16 {
	if len(f.Coefficients) == 0 {
		return standardCoefficients[:]
	}
	return f.Coefficients
}
