package source

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/goail/goail/ail/sound"
)

const (
	// segmentFrames is how many frames are decoded at a time.
	segmentFrames = 1 << 17
	// maxDecoders keeps the seek over the other decoders' segments short enough to be exact, even in a damaged file.
	maxDecoders = sound.MaxCountedSeek / segmentFrames
)

// A segment is a stretch of sound that is decoded on a goroutine of its own.
type segment struct {
	decoding sync.WaitGroup
	pcm      []int16
	err      error // why pcm is cut short
}

// each is the Each function of the sound's [convert.Audio]. Of n decoders, each decodes every nth segment, ahead of use.
// Only FLAC and Vorbis gain from more than one: Opus does not give the same samples after a seek, and the other
// codecs are decoded faster than they are written.
func (s *Sound) each(use func(pcm []int16) error) error {
	count, decoders := int((s.Frames+segmentFrames-1)/segmentFrames), []*Sound{s}
	if codec := s.Info().Codec; len(s.files) == 1 && (codec == "FLAC" || codec == "Vorbis") {
		for range min(runtime.GOMAXPROCS(0), maxDecoders, count) - 1 {
			decoders = append(decoders, &Sound{Frames: s.Frames, files: s.files})
		}
	}
	// One segment is in use while each decoder fills another.
	ring := make([]segment, len(decoders)+1)
	for i := range ring {
		defer ring[i].decoding.Wait()
	}
	start := func(i int) {
		if next := &ring[i%len(ring)]; i < count {
			next.decoding.Go(func() { next.err = decoders[i%len(decoders)].decode(next, int64(i)*segmentFrames, len(decoders) > 1) })
		}
	}
	for i := range decoders {
		start(i)
	}
	for i := range count {
		next := &ring[i%len(ring)]
		next.decoding.Wait()
		start(i + len(decoders))
		if next.err != nil {
			return PathError(s.Origin, next.err)
		}
		if err := use(next.pcm); err != nil {
			return err
		}
	}
	return nil
}

// decode fills a segment with the frames from start on. A decoder that has not been opened yet is opened here,
// so that all of them do that at the same time.
func (s *Sound) decode(into *segment, start int64, seek bool) error {
	if s.parts == nil {
		part, err := sound.Open(s.files[0], s.files[0].Size())
		if err != nil {
			return err
		}
		s.parts = []sound.Source{part}
	}
	if seek {
		if err := s.parts[0].SeekFrame(start); err != nil {
			return err
		}
	}
	size := int(min(segmentFrames, s.Frames-start)) * s.Info().Channels
	into.pcm = slices.Grow(into.pcm[:0], size)[:size]
	frames, err := s.Read(into.pcm)
	if errors.Is(err, io.EOF) {
		// A WAV header that promises the full length may have been written already.
		err = fmt.Errorf("it ends %d frames before its stated length", s.Frames-start-int64(frames))
	}
	return err
}
