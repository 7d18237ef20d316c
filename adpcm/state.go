package adpcm

import (
	"encoding/binary"
	"math"
)

// state is what a decoder remembers of one channel between codes.
type state struct {
	last  int32 // The latest sample.
	older int32 // The sample before that. Only MS uses it.
	step  int32 // IMA's step index, or MS's delta.
}

func clamp16(v int32) int32 { return max(math.MinInt16, min(v, math.MaxInt16)) }

func readInt16(b []byte) int32 { return int32(int16(binary.LittleEndian.Uint16(b))) }

func putInt16(b []byte, v int32) { binary.LittleEndian.PutUint16(b, uint16(v)) }
