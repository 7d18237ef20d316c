package sound

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
)

var le = binary.LittleEndian

// pieceSize is how many bytes are read from a file, and decoded, at a time.
const pieceSize = 32 << 10

// An input is a window on a file. Its parsers see only an end: a file that
// shrinks or fails ends there, and explain tells the two apart.
type input struct {
	r      io.ReaderAt
	size   int64
	window []byte
	start  int64 // of the window in the file
	err    error
}

// inputOf returns an input whose window is the whole of data.
func inputOf(data []byte) *input {
	return &input{size: int64(len(data)), window: data}
}

// at returns the n bytes at offset, or as many as the file has. They are valid
// until the next call.
func (in *input) at(offset int64, n int) []byte {
	end := min(offset+int64(n), in.size)
	if offset < end && (offset < in.start || end > in.start+int64(len(in.window))) {
		in.slide(offset, max(n, pieceSize))
		end = min(end, in.size)
	}
	if offset >= end {
		return nil
	}
	return in.window[offset-in.start : end-in.start]
}

func (in *input) slide(offset int64, n int) {
	n = int(min(int64(n), in.size-offset))
	if n > cap(in.window) {
		in.window = make([]byte, max(n, 2*cap(in.window)))
	}
	got, err := in.r.ReadAt(in.window[:n], offset)
	in.start, in.window = offset, in.window[:got]
	if got < n {
		in.size = offset + int64(got)
		if !errors.Is(err, io.EOF) {
			in.err = err
		}
	}
}

// explain returns the reader's error if it had one, since that is the cause of
// whatever a parser made of the missing bytes, and otherwise err.
func (in *input) explain(err error) error {
	return cmp.Or(in.err, err)
}

// holds reports whether b has text at offset.
func holds(b []byte, offset int, text string) bool {
	return len(b) >= offset+len(text) && string(b[offset:offset+len(text)]) == text
}
