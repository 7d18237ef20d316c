package source

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/goail/goail/ail/sound"
)

const (
	// runFrames is how many frames are decoded at a time.
	runFrames = 1 << 17
	// maxLanes keeps the seek over the other lanes' runs short enough to be exact, even in a damaged file.
	maxLanes = sound.MaxCountedSeek / runFrames
)

// A run is a stretch of decoded sound, or the reason that it is missing.
type run struct {
	pcm []int16
	err error
}

// each is the Each function of the sound's [convert.Audio]. The sound is decoded ahead of use by one or more lanes,
// which are goroutines that take turns at its runs.
func (s *Sound) each(use func(pcm []int16) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	stop := make(chan struct{})
	defer close(stop)

	lanes := make([]chan run, s.laneCount())
	for i := range lanes {
		lanes[i] = make(chan run)
		running.Go(func() { s.decodeLane(i, len(lanes), lanes[i], stop) })
	}
	for i := 0; int64(i)*runFrames < s.Frames; i++ {
		r := <-lanes[i%len(lanes)]
		if len(r.pcm) > 0 {
			if err := use(r.pcm); err != nil {
				return err
			}
		}
		if r.err != nil {
			return PathError(s.Origin, r.err)
		}
	}
	return nil
}

// laneCount returns how many goroutines should decode the sound. Only FLAC and Vorbis gain from more than one: Opus
// does not give the same samples after a seek, and the other codecs are decoded faster than they are written.
func (s *Sound) laneCount() int {
	codec := s.Info().Codec
	if len(s.files) != 1 || codec != "FLAC" && codec != "Vorbis" {
		return 1
	}
	return int(min(int64(runtime.GOMAXPROCS(0)), maxLanes, s.Frames/runFrames+1))
}

// decodeLane sends every laneCount-th run, starting with the one numbered lane, until it fails or stop is closed.
func (s *Sound) decodeLane(lane, laneCount int, runs chan<- run, stop <-chan struct{}) {
	read := func(_ int64, dst []int16) (int, error) { return s.Read(dst) }
	if laneCount > 1 {
		read = seekingReader(s.files[0])
	}
	channels := s.Info().Channels
	// The receiver is done with a run before it takes the next, so two buffers in turn are enough.
	var filling, sent []int16
	for start := int64(lane) * runFrames; start < s.Frames; start += int64(laneCount) * runFrames {
		wanted := int(min(runFrames, s.Frames-start))
		if filling == nil {
			filling = make([]int16, wanted*channels)
		}
		var frames int
		var err error
		for frames < wanted && err == nil {
			var n int
			n, err = read(start+int64(frames), filling[frames*channels:wanted*channels])
			frames += n
		}
		if errors.Is(err, io.EOF) {
			// A WAV header that promises the full length may have been written already.
			err = fmt.Errorf("it ends %d frames before its stated length", s.Frames-start-int64(frames))
		}
		select {
		case runs <- run{filling[:frames*channels], err}:
		case <-stop:
			return
		}
		if err != nil {
			return
		}
		filling, sent = sent, filling
	}
}

// seekingReader returns a function that reads frames from any place in a sound file, with a decoder of its own.
func seekingReader(file *io.SectionReader) func(start int64, dst []int16) (frames int, err error) {
	source, openErr := sound.Open(file, file.Size())
	return func(start int64, dst []int16) (int, error) {
		if openErr != nil {
			return 0, openErr
		}
		if err := source.SeekFrame(start); err != nil {
			return 0, err
		}
		return source.Read(dst)
	}
}
