package format

// A seek bisects a file only if more than BisectDistance bytes lie ahead, and the
// target is more than MaxCountedSeek frames away. A shorter distance is scanned, which takes
// few reads too, and does not depend on the file's timestamps being right.
const (
	BisectDistance = 2 << 20
	MaxCountedSeek = 1 << 20
)

// ProbeSize is how many bytes to search for a landmark at each step of a
// bisection. They fit in one read.
const ProbeSize = jumpReadSize / 2

// A Landmark is a place in a file that carries a timestamp: an Ogg page or a
// FLAC block.
type Landmark struct {
	Offset int64
	Frame  int64
	Number int64 // counts the pages or blocks
}

// WorthBisecting reports whether a seek that starts at offset, and has to move
// forward by the given number of frames, should bisect.
func (in *Input) WorthBisecting(offset, frames int64) bool {
	return in.size-offset > BisectDistance && frames > MaxCountedSeek
}

// Bisect returns a landmark between from and the end of the file that lies
// shortly before frame, or from itself if it finds none. probe returns the
// first landmark after offset, if there is one nearby that belongs to the same
// stream as the earlier landmark that it is given.
func (in *Input) Bisect(from Landmark, frame int64, probe func(offset int64, earlier Landmark) (Landmark, bool)) Landmark {
	for end := in.size; end-from.Offset > streamReadSize; {
		middle := from.Offset + (end-from.Offset)/2
		if found, ok := probe(middle, from); ok && found.Frame > from.Frame && found.Frame <= frame {
			from = found
		} else {
			end = middle
		}
	}
	return from
}
