package sound

import (
	"bytes"
	"sync"
	"sync/atomic"
)

// segmentFrames is how much one step of unpacking decodes.
const segmentFrames = 4096

// segments is a sound that one goroutine decodes while another reads it.
type segments struct {
	// decoded has a place for each segment, nil if it is silent. Those below
	// ready are never written again, so readers need no lock.
	decoded [][]int16
	ready   atomic.Int32

	channels int
	mu       sync.Mutex // held by unpack, for the fields below
	src      Source     // nil once all is decoded
	spare    []int16
}

// newSegments takes data over, and decodes enough of it to start playing.
func newSegments(data []byte, frames int) (*segments, error) {
	src, err := open(inputOf(data))
	if err != nil {
		return nil, err
	}
	info := src.Info()
	s := &segments{decoded: make([][]int16, (frames+segmentFrames-1)/segmentFrames), channels: info.Channels, src: src}
	for done := 0; done < info.Rate/4; done += segmentFrames {
		s.unpack()
	}
	return s, nil
}

func (s *segments) packed() bool {
	return int(s.ready.Load()) < len(s.decoded)
}

func (s *segments) unpack() (more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.packed() {
		return false
	}
	s.spare = sized(s.spare, segmentFrames*s.channels)
	_, _ = s.src.Read(s.spare) // whatever cannot be read stays silent
	if !bytes.Equal(memoryOf(s.spare), memoryOf(silence[:len(s.spare)])) {
		s.decoded[s.ready.Load()], s.spare = s.spare, nil
	}
	if s.ready.Add(1); !s.packed() {
		s.src, s.spare = nil, nil
	}
	return s.packed()
}

// around returns the segment that holds frame, and the number of its first frame.
func (s *segments) around(frame int) (samples []int16, first int) {
	index := frame / segmentFrames
	if index < int(s.ready.Load()) && s.decoded[index] != nil {
		return s.decoded[index], index * segmentFrames
	}
	return silence[:segmentFrames*s.channels], index * segmentFrames
}
