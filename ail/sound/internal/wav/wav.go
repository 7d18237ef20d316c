// Package wav reads WAV files and their 64-bit variant, RF64.
package wav

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/goail/goail/ail/sound/internal/format"
	"github.com/goail/goail/ail/sound/internal/pcm"
)

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8
	unknownSize     = math.MaxUint32
	// maxBodySize is how much is read of a chunk other than the data. The longest
	// that matters is the fmt chunk of MS ADPCM with 256 predictors.
	maxBodySize = 2048
)

var le = binary.LittleEndian

// Matches reports whether a file that starts with head is a WAV file.
func Matches(head []byte) bool {
	return format.HasText(head, 8, "WAVE") &&
		(format.HasText(head, 1, "IFF") || format.HasText(head, 1, "F64") || format.HasText(head, 1, "W64"))
}

// Open reads the headers of the WAV file at offset start.
func Open(in *format.Input, start int64) (format.Decoder, error) {
	head := in.At(start, riffHeaderSize)
	container := "RF64"
	if format.HasText(head, 1, "IFF") {
		container = "WAV"
	}
	c := chunks{start: start, riffSize: int64(le.Uint32(head[4:])), longDataSize: math.MaxInt64}
	// The chunks are read through a fork, so that reading those after the samples does
	// not push the first samples out of the buffer.
	fork := in.Fork()
	if err := c.readAll(fork); err != nil {
		return nil, fork.Explain(err)
	}
	f, err := parseFmtChunk(c.fmtBody)
	if err != nil {
		return nil, err
	}
	info, err := format.NewInfo(container, f.rate, f.channels)
	if err != nil {
		return nil, err
	}
	info.LoopStart, info.LoopEnd = c.loopStart, c.loopEnd
	if f.mayBeLowAligned() {
		f.isLowAligned, info.QuietCause = findAlignment(in, c.dataOffset, c.dataSize)
	}
	codec, err := f.codec()
	if err != nil {
		return nil, err
	}
	return pcm.NewDecoder(in, info, codec, c.dataOffset, c.dataSize, c.factFrames), nil
}

// chunks collects what the chunks of a file say.
type chunks struct {
	start                int64 // the offset of the RIFF header
	riffSize             int64
	fmtBody              []byte
	dataOffset, dataSize int64 // dataOffset is 0 until the data chunk is found
	factFrames           int64
	loopStart, loopEnd   int64

	// The ds64 chunk of RF64 holds these values, for when they exceed 32 bits.
	longDataSize, longFactFrames int64
}

// readAll visits the chunks up to the end of the file. It does not stop at the
// size in the RIFF header, because that is often wrong.
func (c *chunks) readAll(in *format.Input) error {
	offset := c.start + riffHeaderSize
	for range format.MaxChunks {
		head := in.At(offset, chunkHeaderSize)
		if len(head) < chunkHeaderSize {
			return c.requireBoth(format.Malformed, "")
		}
		id, size := [4]byte(head), int64(le.Uint32(head[4:]))
		offset += chunkHeaderSize
		if string(id[:]) == "data" && c.dataOffset == 0 {
			size = c.trueDataSize(offset, size, in.Size())
			c.dataOffset, c.dataSize = offset, size
		} else {
			c.record(string(id[:]), in.At(offset, int(min(size, maxBodySize))))
		}
		offset += size
		// A chunk of odd size should be followed by a byte of padding, but some
		// programs leave it out.
		if size%2 == 1 && !startsKnownChunk(in.At(offset, 4)) {
			offset++
		}
	}
	return c.requireBoth(format.TooLarge, fmt.Sprintf(" among its first %d chunks", format.MaxChunks))
}

func startsKnownChunk(b []byte) bool {
	return format.HasText(b, 0, "fmt ") || format.HasText(b, 0, "data") || format.HasText(b, 0, "fact")
}

// requireBoth makes an error with refuse if the fmt chunk or the data chunk has not been found.
func (c *chunks) requireBoth(refuse func(cause string, args ...any) error, where string) error {
	switch {
	case c.fmtBody == nil:
		return refuse("WAV with no fmt chunk%s", where)
	case c.dataOffset == 0:
		return refuse("WAV with no data chunk%s", where)
	}
	return nil
}

// record keeps what is needed of a chunk other than the data.
func (c *chunks) record(id string, body []byte) {
	field32 := func(offset int) int64 { return int64(le.Uint32(body[offset:])) }
	field64 := func(offset int) int64 { return int64(min(le.Uint64(body[offset:]), math.MaxInt64)) }
	switch {
	case id == "fmt " && c.fmtBody == nil:
		c.fmtBody = bytes.Clone(body)
	case id == "ds64" && len(body) >= 24:
		c.riffSize, c.longDataSize, c.longFactFrames = field64(0), field64(8), field64(16)
	case id == "fact" && len(body) >= 4 && c.factFrames == 0:
		c.factFrames = field32(0)
		if c.factFrames == unknownSize {
			c.factFrames = c.longFactFrames
		}
	case id == "smpl" && len(body) >= 52 && c.loopEnd == 0:
		if loops, first, last := field32(28), field32(44), field32(48); loops > 0 && first <= last {
			c.loopStart, c.loopEnd = first, last+1
		}
	}
}

// trueDataSize returns the size of the data at offset, given the size that its
// chunk header claims.
func (c *chunks) trueDataSize(offset, claimed, fileSize int64) int64 {
	if claimed == unknownSize {
		claimed = c.longDataSize
	}
	// A recorder that never finished its file leaves a data size of 0, and a
	// RIFF size with no room for another chunk header after the data. (The RIFF
	// size does not count the file's first 8 bytes, which is one header's worth.)
	roomForAnotherChunk := c.riffSize >= offset-c.start
	if claimed == 0 && !roomForAnotherChunk {
		claimed = math.MaxInt64
	}
	return max(min(claimed, fileSize-offset), 0)
}
