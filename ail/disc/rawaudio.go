package disc

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync/atomic"

	"github.com/goail/goail/ail/sound"
)

const (
	cdRate    = sectorFrames * sectorsPerSecond
	frameSize = 4 // 16-bit stereo

	// A track's byte order is judged by this many windows across it.
	orderWindows  = 4
	windowSectors = 16
)

// byteOrder is the order of the two bytes of a sample. Some rips are big-endian and do not say so.
type byteOrder int

const (
	unclear byteOrder = iota
	littleEndian
	bigEndian
)

// knownOrder holds the byteOrder of a file once a track has shown it, and else nil. It spares
// the file's other tracks the reads that sampling takes.
type knownOrder = atomic.Pointer[byteOrder]

// rawAudio reads audio sectors as little-endian samples.
type rawAudio struct {
	sectors  sectorReader
	order    byteOrder
	declared byteOrder // what the sheet says, which holds while the order is unclear
}

// openRaw opens a track whose sectors start at the offset from, in a file whose audio ends at the offset to.
func (a *Audio) openRaw(from, to, sectorSize int64, known *knownOrder) (err error) {
	inFile := max(to-from, 0)
	size := inFile/sectorSize*rawSectorSize + min(inFile%sectorSize, rawSectorSize)
	if a.Track.End >= 0 {
		size = min(size, (a.Track.End-a.Track.Start)*rawSectorSize)
	}
	if size < frameSize {
		return errPastEnd
	}
	r := &rawAudio{sectors: sectorReader{a.file, from, sectorSize, rawSectorSize}, declared: littleEndian}
	if a.Track.fileKind == "MOTOROLA" {
		r.declared = bigEndian
	}
	r.order = r.findOrder(size, known)
	a.BigEndian = cmp.Or(r.order, r.declared) == bigEndian
	a.Source, err = sound.PCM{Rate: cdRate, Channels: 2, Bits: 16}.Open(r, size)
	return err
}

// findOrder judges the byte order of a track of the given size. It ignores read errors,
// because playing the track reports them.
func (r *rawAudio) findOrder(size int64, known *knownOrder) byteOrder {
	if order := known.Load(); order != nil {
		return *order
	}
	var votes orderVotes
	window := make([]byte, windowSectors*rawSectorSize)
	for i := range int64(orderWindows) {
		from := size / rawSectorSize * i / orderWindows * rawSectorSize
		n, _ := r.sectors.ReadAt(window[:min(int64(len(window)), size-from)], from)
		votes.add(window[:n])
	}
	order := votes.winner()
	if order != unclear {
		known.Store(&order)
	}
	return order
}

// ReadAt must be asked for whole frames. If sampling the track met only silence or noise,
// the first music that is read decides the order.
func (r *rawAudio) ReadAt(p []byte, off int64) (int, error) {
	n, err := r.sectors.ReadAt(p, off)
	if r.order == unclear {
		var votes orderVotes
		votes.add(p[:n])
		r.order = votes.winner()
	}
	if cmp.Or(r.order, r.declared) == bigEndian {
		for i := 0; i+1 < n; i += 2 {
			p[i], p[i+1] = p[i+1], p[i]
		}
	}
	return n, err
}

// orderVotes counts, for each byteOrder, the sectors that are clearly smoother
// when they are read in that order. Music read in the wrong order is loud noise.
type orderVotes [bigEndian + 1]int

func (v *orderVotes) add(sectors []byte) {
	for sector := range slices.Chunk(sectors, rawSectorSize) {
		v[smootherOrder(sector)]++
	}
}

func (v *orderVotes) winner() byteOrder {
	switch {
	case v[bigEndian] > 2*v[littleEndian]:
		return bigEndian
	case v[littleEndian] > 2*v[bigEndian]:
		return littleEndian
	}
	return unclear
}

// smootherOrder returns the byte order in which the samples change far less from
// one frame to the next, or unclear.
func smootherOrder(audio []byte) byteOrder {
	le, be := binary.LittleEndian, binary.BigEndian
	var little, big int
	var changed uint16
	for i := frameSize; i+1 < len(audio); i += 2 {
		now, before := audio[i:], audio[i-frameSize:]
		changed |= le.Uint16(now) ^ le.Uint16(before)
		little += difference(int16(le.Uint16(now)), int16(le.Uint16(before)))
		big += difference(int16(be.Uint16(now)), int16(be.Uint16(before)))
	}
	switch {
	case changed&0xff == 0 || changed>>8 == 0:
		// This is silence, or sound that was widened from 8 bits. With its bytes
		// swapped that is almost silent, so it looks smoother than it should.
		return unclear
	case 2*big < little:
		return bigEndian
	case 2*little < big:
		return littleEndian
	}
	return unclear
}
