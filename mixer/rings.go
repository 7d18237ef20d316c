package mixer

// maxSpareSamples is the capacity, in samples, of the largest ring that is kept for reuse. That is 64 KiB.
const maxSpareSamples = 1 << 15

// spareRings holds the rings of Buffers that have been played to their end. A game starts several effects a second,
// and their rings would be most of its garbage. This is not a sync.Pool, because Put may allocate on the audio thread.
var spareRings = make(chan []int16, 8)

// newRing returns a slice of that many samples, whose values are undefined.
func newRing(samples int) []int16 {
	if samples <= maxSpareSamples {
		select {
		case ring := <-spareRings:
			// A ring that is too small is dropped, so the spare ones come to fit all of a game's effects.
			if cap(ring) >= samples {
				return ring[:samples]
			}
		default:
		}
	}
	return make([]int16, samples)
}

// recycleRing offers a ring that is no longer used to a later newRing. It neither blocks nor allocates.
func recycleRing(ring []int16) {
	if cap(ring) <= maxSpareSamples {
		select {
		case spareRings <- ring:
		default:
		}
	}
}
