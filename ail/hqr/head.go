package hqr

import "io"

// Head returns the size of an entry's first part, and up to n of that part's first bytes. It reads little more
// than those, and so is a quick way to tell entries apart. Its errors are those of [Reader.Entry].
func (r *Reader) Head(index, n int) (size int, head []byte, err error) {
	err = r.eachPart(index, func(h header) error {
		size = int(h.size)
		if h.size > int64(n) {
			stored := n
			if h.method != 0 {
				stored += n/8 + 3 // Compressed data is longest where it is all literals, with a byte of flags for each eight.
			}
			h.size, h.storedSize = int64(n), min(h.storedSize, int64(stored))
		}
		if head, err = r.readPart(h); err != nil {
			return err
		}
		return io.EOF // This ends the walk through the parts.
	})
	if err != io.EOF { //nolint:errorlint // It is the value that is returned above.
		return 0, nil, &EntryError{index, err}
	}
	return size, head, nil
}
