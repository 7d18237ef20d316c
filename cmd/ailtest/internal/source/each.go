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
// which are goroutines. Of n workers, each decodes every nth segment.
func (s *Sound) each(use func(pcm []int16) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	stop := make(chan struct{})
	defer close(stop)

	readers := s.readers()
	segments := make([]chan segment, len(readers))
	for i, read := range readers {
		segments[i] = make(chan segment)
		running.Go(func() { s.decodeSegments(read, i, len(readers), segments[i], stop) })
	}
	for i := 0; int64(i)*segmentFrames < s.Frames; i++ {
		next := <-segments[i%len(segments)]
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

// A frameReader fills dst with the frames from start on, and returns their number.
type frameReader func(start int64, dst []int16) (frames int, err error)

// readers returns a frameReader for each worker. Only FLAC and Vorbis gain from more than one: Opus does not give the
// same samples after a seek, and the other codecs are decoded faster than they are written.
func (s *Sound) readers() []frameReader {
	codec := s.Info().Codec
	workers := min(int64(runtime.GOMAXPROCS(0)), maxWorkers, s.Frames/segmentFrames+1)
	if workers == 1 || len(s.files) != 1 || codec != "FLAC" && codec != "Vorbis" {
		// A single worker asks for the frames in order, so it need not seek.
		return []frameReader{func(_ int64, dst []int16) (int, error) { return s.Read(dst) }}
	}
	file := &sharedFile{file: s.files[0]}
	readers := make([]frameReader, workers)
	for i := range readers {
		readers[i] = file.newReader()
	}
	return readers
}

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

// newReader returns a frameReader with a decoder of its own, which seeks to each start. The first read opens the
// decoder, so that the workers open theirs at the same time.
func (f *sharedFile) newReader() frameReader {
	open := sync.OnceValues(func() (sound.Source, error) { return sound.Open(f, f.file.Size()) })
	return func(start int64, dst []int16) (int, error) {
		source, err := open()
		if err != nil {
			return 0, err
		}
		if err := source.SeekFrame(start); err != nil {
			return 0, err
		}
		return source.Read(dst)
	}
}
