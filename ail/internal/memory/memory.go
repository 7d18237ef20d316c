// Package memory copies the game's sounds without holding up the audio thread.
package memory

import "slices"

// Clone is bytes.Clone for data of any size. The runtime cannot interrupt one long copy, so a garbage
// collection that started meanwhile would stop the audio thread until the copy was over.
func Clone(data []byte) []byte {
	copied := make([]byte, 0, len(data))
	for piece := range slices.Chunk(data, 128<<10) {
		copied = appendPiece(copied, piece)
	}
	return copied
}

// appendPiece must stay a real call, because the start of a function is where the runtime can interrupt.
//
//go:noinline
func appendPiece(copied, piece []byte) []byte { return append(copied, piece...) }
