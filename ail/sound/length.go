package sound

import "io"

// This file serves the callers that have not moved to Source yet.

// Length returns the number of frames in a file.
func Length(r io.ReaderAt, size int64) (int64, error) {
	src, err := Open(r, size)
	if err != nil {
		return 0, err
	}
	return src.Length()
}
