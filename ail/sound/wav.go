package sound

import (
	"bytes"
	"math"
)

const (
	riffHeaderSize  = 12
	chunkHeaderSize = 8
	unknownSize     = math.MaxUint32
	// maxFormatSize covers the longest fmt chunk: MS ADPCM with 256 predictors.
	maxFormatSize = 2048
)

// wavChunks is what a walk over a WAV file has found.
type wavChunks struct {
	start              int64 // of the file, after any tags
	riffSize           int64
	longData, longFact int64 // from RF64's ds64 chunk, for fields that are too narrow
	format             []byte
	data, dataSize     int64 // data is 0 until found
	fact               int64
}

func newWAV(in *input, start int64, container string) (decoder, error) {
	w := wavChunks{start: start, longData: math.MaxInt64}
	if err := w.walk(in); err != nil {
		return nil, err
	}
	info, c, err := parseFormat(container, w.format)
	if err != nil {
		return nil, err
	}
	return newBlockDecoder(in, info, c, w.data, w.dataSize, w.fact), nil
}

// walk visits the chunks up to the end of the file, and not of the RIFF size,
// which is often wrong.
func (w *wavChunks) walk(in *input) error {
	if head := in.at(w.start, riffHeaderSize); len(head) == riffHeaderSize {
		w.riffSize = int64(le.Uint32(head[4:]))
	}
	offset := w.start + riffHeaderSize
	for range MaxChunks {
		head := in.at(offset, chunkHeaderSize)
		if len(head) < chunkHeaderSize {
			return w.missing(ErrMalformed, "before its end")
		}
		id, size := [4]byte(head), int64(le.Uint32(head[4:]))
		offset += chunkHeaderSize
		if string(id[:]) == "data" && w.data == 0 {
			size = w.trueDataSize(offset, size, in.size)
			w.data, w.dataSize = offset, size
		} else {
			w.note(string(id[:]), in.at(offset, int(min(size, maxFormatSize))))
		}
		offset += size
		if size%2 == 1 && !startsKnownChunk(in.at(offset, 4)) {
			offset++
		}
	}
	return w.missing(ErrTooLarge, "among as many chunks as are searched")
}

// startsKnownChunk finds out writers that do not pad a chunk of odd size.
func startsKnownChunk(b []byte) bool {
	return holds(b, 0, "fmt ") || holds(b, 0, "data") || holds(b, 0, "fact")
}

func (w *wavChunks) missing(kind error, where string) error {
	switch {
	case w.format == nil:
		return refuse(kind, "WAV with no fmt chunk %s", where)
	case w.data == 0:
		return refuse(kind, "WAV with no data chunk %s", where)
	}
	return nil
}

func (w *wavChunks) note(id string, body []byte) {
	long := func(offset int) int64 { return int64(min(le.Uint64(body[offset:]), math.MaxInt64)) }
	switch {
	case id == "fmt " && w.format == nil:
		w.format = bytes.Clone(body)
	case id == "ds64" && len(body) >= 24:
		w.riffSize, w.longData, w.longFact = long(0), long(8), long(16)
	case id == "fact" && len(body) >= 4 && w.fact == 0:
		if w.fact = int64(le.Uint32(body)); w.fact == unknownSize {
			w.fact = w.longFact
		}
	}
}

func (w *wavChunks) trueDataSize(offset, claimed, fileSize int64) int64 {
	if claimed == unknownSize {
		claimed = w.longData
	}
	// The RIFF size leaves out the first chunk header, so this much of it
	// would hold one more header after an empty data chunk.
	roomForMore := w.riffSize >= offset-w.start
	if claimed == 0 && !roomForMore { // a recording that was never finalised
		claimed = math.MaxInt64
	}
	return max(min(claimed, fileSize-offset), 0)
}
