package flac

import (
	"bytes"
	"encoding/binary"
	"strconv"

	"github.com/goail/goail/ail/sound/internal/format"
)

const (
	magic              = "fLaC"
	metadataHeaderSize = 4
	streamInfoSize     = 34

	// The first byte of a metadata block holds its type and this flag.
	isLastMetadata = 0x80
	typeStreamInfo = 0
	typeComments   = 4
)

var be = binary.BigEndian

// A streamInfo says how the samples of a file are stored.
type streamInfo struct {
	rate, channels, bits int
}

// sampleWidth returns the bytes in which the library gives a sample.
func (s streamInfo) sampleWidth() int { return (s.bits + 7) / 8 }

// metadata is what is needed of the metadata blocks at the start of a file.
type metadata struct {
	streamInfo
	channelMask uint32 // as in a WAV file, or 0
	end         int64  // the offset of the audio
}

// readMetadata parses the stream information, and steps over cover art and the
// other metadata without reading it.
func readMetadata(in *format.Input, start int64) (metadata, error) {
	offset := start + int64(len(magic))
	first := in.At(offset, metadataHeaderSize+streamInfoSize)
	if len(first) < metadataHeaderSize+streamInfoSize || first[0]&^isLastMetadata != typeStreamInfo {
		return metadata{}, format.Malformed("FLAC whose STREAMINFO block is missing or cut short")
	}
	fields := be.Uint32(first[metadataHeaderSize+10:])
	m := metadata{streamInfo: streamInfo{rate: int(fields >> 12), channels: int(fields>>9&7) + 1, bits: int(fields>>4&31) + 1}, end: offset}
	if m.bits < 4 {
		return metadata{}, format.Malformed("FLAC with samples of %d bits", m.bits)
	}
	for range format.MaxChunks {
		head := in.At(m.end, metadataHeaderSize)
		if len(head) < metadataHeaderSize {
			return metadata{}, format.Malformed("FLAC cut short in its metadata")
		}
		blockType, size := head[0], int(be.Uint32(head)&0xFFFFFF)
		if blockType == syncByte {
			return m, nil // The audio starts here, though no block was marked as the last.
		}
		if blockType&^isLastMetadata == typeComments && m.channels > 2 {
			m.channelMask = findChannelMask(in.At(m.end+metadataHeaderSize, min(size, format.ProbeSize)))
		}
		m.end += metadataHeaderSize + int64(size)
		if blockType&isLastMetadata != 0 {
			return m, nil
		}
	}
	return metadata{}, format.TooLarge("FLAC with over %d metadata blocks", format.MaxChunks)
}

// findChannelMask returns the mask with which the comments of a file override
// the default order of speakers, or 0.
func findChannelMask(comments []byte) uint32 {
	const key = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK="
	start := bytes.Index(comments, []byte(key))
	if start < 4 {
		return 0
	}
	// Each comment is preceded by its length.
	length := int64(binary.LittleEndian.Uint32(comments[start-4:]))
	if length < int64(len(key)) || length > int64(len(comments)-start) {
		return 0
	}
	mask, _ := strconv.ParseUint(string(comments[start:][len(key):length]), 0, 32)
	return uint32(mask)
}
