package adpcm

import (
	"errors"
	"io"
	"math"
	"strings"
	"testing"
)

func TestInvalidFormats(t *testing.T) {
	for _, c := range []struct {
		f     Format
		cause string
	}{
		{Format{Channels: 1, BlockSize: 256}, "unknown codec 0"},
		{Format{Codec: IMA, BlockSize: 256}, "0 channels"},
		{Format{Codec: MS, Channels: math.MaxInt, BlockSize: 256}, "channels"},
		{Format{Codec: IMA, Channels: 1}, "4-byte header"},
		{Format{Codec: MS, Channels: 2, BlockSize: 13}, "14-byte header"},
		{Format{Codec: IMA, Channels: 1, BlockSize: 65536}, "limit of 65535"},
		{Format{Codec: MS, Channels: 1, BlockSize: 256, Coefficients: make([][2]int16, 257)}, "257 coefficient"},
	} {
		_, decodeErr := c.f.Decode(make([]int16, 1000), make([]byte, 256))
		_, encodeErr := c.f.Encode(make([]int16, 1000))
		_, _, loopErr := c.f.EncodeLoop(make([]int16, 1000))
		for _, err := range []error{c.f.Validate(), decodeErr, encodeErr, loopErr, c.f.WriteWAV(io.Discard, 8000, 0, nil)} {
			if !errors.Is(err, ErrFormat) || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("%s: got %v, want ErrFormat with %q", formatName(c.f), err, c.cause)
			}
		}
		if c.f.BlockFrames() != 0 || c.f.Frames(1000) != 0 {
			t.Errorf("%s has frames", formatName(c.f))
		}
	}
}

func TestFrames(t *testing.T) {
	for _, c := range []struct {
		codec               Codec
		channels, blockSize int
		size, want          int64
	}{
		{IMA, 1, 256, 256, 505},
		{IMA, 2, 2048, 2048, 2041},
		{IMA, 1, 256, 256 + 3, 505},      // part of a header
		{IMA, 1, 256, 256 + 4, 506},      // a header alone
		{IMA, 1, 256, 256 + 11, 505 + 9}, // part of a group
		{IMA, 3, 1024, 2048, 2 * 673},    // spare bytes in every block
		{IMA, 1, 256, 256 << 32, 505 << 32},
		{IMA, 1, 256, -1, 0},
		{MS, 1, 256, 256, 500},
		{MS, 2, 1024, 1024 + 13, 1012},
		{MS, 2, 1024, 1024 + 15, 1012 + 3},
		{MS, 3, 23, 23, 3}, // a spare nibble
	} {
		f := Format{Codec: c.codec, Channels: c.channels, BlockSize: c.blockSize}
		if got := f.Frames(c.size); got != c.want {
			t.Errorf("%s: Frames(%d) = %d, want %d", formatName(f), c.size, got, c.want)
		}
	}
}
