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
	// segmentFrames is how many frames are decoded at a time.
	segmentFrames = 1 << 17
	// maxWorkers keeps the seek over the other workers' segments short enough to be exact, even in a damaged file.
	maxWorkers = sound.MaxCountedSeek / segmentFrames
)

// A segment is a stretch of decoded sound, or the reason that it is missing.
type segment struct {
	pcm []int16
	err error
}

// each is the Each function of the sound's [convert.Audio]. The sound is decoded ahead of use by one or more workers,
// which are goroutines that take turns at its segments.
func (s *Sound) each(use func(pcm []int16) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	stop := make(chan struct{})
	defer close(stop)

	workers := make([]chan segment, s.workerCount())
	var file *sharedFile
	if len(workers) > 1 {
		file = &sharedFile{file: s.files[0]}
	}
	for i := range workers {
		workers[i] = make(chan segment)
		running.Go(func() {
			read := func(_ int64, dst []int16) (int, error) { return s.Read(dst) }
			if file != nil {
				read = file.newReader()
			}
			s.decodeSegments(read, i, len(workers), workers[i], stop)
		})
	}
	for i := 0; int64(i)*segmentFrames < s.Frames; i++ {
		next := <-workers[i%len(workers)]
		if len(next.pcm) > 0 {
			if err := use(next.pcm); err != nil {
				return err
			}
		}
		if next.err != nil {
			return PathError(s.Origin, next.err)
		}
	}
	return nil
}

// workerCount returns how many goroutines should decode the sound. Only FLAC and Vorbis gain from more than one: Opus
// does not give the same samples after a seek, and the other codecs are decoded faster than they are written.
func (s *Sound) workerCount() int {
	codec := s.Info().Codec
	if len(s.files) != 1 || codec != "FLAC" && codec != "Vorbis" {
		return 1
	}
	return int(min(int64(runtime.GOMAXPROCS(0)), maxWorkers, s.Frames/segmentFrames+1))
}

// A frameReader fills dst with the frames from start on, and returns their number.
type frameReader func(start int64, dst []int16) (frames int, err error)

// decodeSegments sends the segments numbered first, first+stride and so on, until it fails or stop is closed.
func (s *Sound) decodeSegments(read frameReader, first, stride int, segments chan<- segment, stop <-chan struct{}) {
	channels := s.Info().Channels
	// The receiver is done with a segment before it takes the next, so two buffers in turn are enough.
	var filling, sent []int16
	for start := int64(first) * segmentFrames; start < s.Frames; start += int64(stride) * segmentFrames {
		wanted := int(min(segmentFrames, s.Frames-start))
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
		case segments <- segment{filling[:frames*channels], err}:
		case <-stop:
			return
		}
		if err != nil {
			return
		}
		filling, sent = sent, filling
	}
}

// A sharedFile lets one worker at a time read a file. Inside a disc image a read is made of many small ones through
// one buffer, which two workers would refill in turn.
type sharedFile struct {
	mu   sync.Mutex // This is held during a read of file.
	file *io.SectionReader
}

func (f *sharedFile) ReadAt(p []byte, offset int64) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.file.ReadAt(p, offset)
}

// newReader returns a frameReader with a decoder of its own, which seeks to each start.
func (f *sharedFile) newReader() frameReader {
	source, openErr := sound.Open(f, f.file.Size())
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
