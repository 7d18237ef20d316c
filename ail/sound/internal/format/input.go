package format

import (
	"cmp"
	"errors"
	"io"
)

// On an SD card or a network share, a read costs about the same whatever its
// size, so an Input reads far more than it is asked for.
const (
	// jumpReadSize is the size of the first read at a new place in the file.
	jumpReadSize = 64 << 10
	// streamReadSize is the size of a read that continues the previous one.
	streamReadSize = 256 << 10
)

// An Input gives parsers buffered access to a file. It hides read errors from
// them: if the file shrinks or a read fails, the file appears to end there.
// Explain recovers the error afterwards.
type Input struct {
	file   io.ReaderAt
	size   int64
	window []byte // the bytes that are available without a read
	start  int64  // the offset of window in the file
	buffer []byte // the memory that reads go to
	err    error
}

// NewInput returns an Input for the first size bytes of file.
func NewInput(file io.ReaderAt, size int64) *Input {
	return &Input{file: file, size: max(size, 0)}
}

// InputOf returns an Input that reads data in place.
func InputOf(data []byte) *Input {
	return &Input{size: int64(len(data)), window: data}
}

// Fork returns a second Input for the same file. Reading from it does not
// invalidate the bytes that in has returned. It starts out by sharing in's
// window, so it must not be used after the next call of in.At.
func (in *Input) Fork() *Input {
	fork := *in
	fork.buffer = nil
	return &fork
}

// Size returns the size of the file, as far as it is known to be readable.
func (in *Input) Size() int64 { return in.size }

// At returns the n bytes at offset, or fewer at the end of the file. They are
// valid until the next call.
func (in *Input) At(offset int64, n int) []byte {
	end := min(offset+int64(n), in.size)
	if offset < end && (offset < in.start || end > in.start+int64(len(in.window))) {
		in.moveWindow(offset, n)
		end = min(end, in.size)
	}
	if offset >= end {
		return nil
	}
	return in.window[offset-in.start : end-in.start]
}

// moveWindow makes the window start at offset and hold at least n bytes.
func (in *Input) moveWindow(offset int64, n int) {
	var kept []byte // the part of the old window that need not be read again
	size := max(n, jumpReadSize)
	if len(in.window) > 0 && offset >= in.start && offset <= in.start+int64(len(in.window)) {
		kept = in.window[offset-in.start:]
		// Twice n keeps a parser that looks far ahead, and advances in small
		// steps, from causing a read at every step.
		size = max(2*n, streamReadSize)
	}
	in.buffer = Resize(in.buffer, int(min(int64(size), in.size-offset)))
	filled := copy(in.buffer, kept)
	got, err := in.file.ReadAt(in.buffer[filled:], offset+int64(filled))
	in.start, in.window = offset, in.buffer[:filled+got]
	if len(in.window) < len(in.buffer) {
		in.size = offset + int64(len(in.window))
		if !errors.Is(err, io.EOF) {
			in.err = err
		}
	}
}

// Explain returns the error of a failed read if there was one, and otherwise
// err. A failed read is the real cause of whatever a parser reports next.
func (in *Input) Explain(err error) error {
	return cmp.Or(in.err, err)
}
