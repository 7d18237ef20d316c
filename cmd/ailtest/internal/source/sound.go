package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/output"
	"github.com/goail/goail/mixer"
)

// NoUser is the User of a sound that the game has no number for.
const NoUser = -1

// A Sound is an open sound.
type Sound struct {
	sound.Source
	io.Closer
	// Origin says, for people, where it was found.
	Origin string
	// User is the user number that the engine would play it with, or NoUser.
	User int
	// Skipped names the sources of music that were passed over as unreadable.
	Skipped error

	// A sound is either whole sound files in turn, or a Source that was found open.
	parts  []*io.SectionReader
	length func() (int64, error)
}

// start reads the headers, and closes s if they are no good.
func (s *Sound) start() error {
	if s.Source != nil {
		return nil
	}
	var sources chain
	for _, part := range s.parts {
		next, err := sound.Open(part, part.Size())
		if err == nil && len(sources) > 0 && (next.Info().Rate != sources.Info().Rate || next.Info().Channels != sources.Info().Channels) {
			err = errors.New("its parts differ in rate or channels: name one part, with .1 or .2 after the entry's number")
		}
		if err != nil {
			s.Close()
			return plain(s.Origin, err)
		}
		sources = append(sources, next)
	}
	s.Source = &sources
	return nil
}

// A chain reads one source after another.
type chain []sound.Source

func (c *chain) Info() sound.Info { return (*c)[0].Info() }

func (c *chain) Read(dst []int16) (frames int, err error) {
	for channels := c.Info().Channels; (frames+1)*channels <= len(dst); {
		n, err := (*c)[0].Read(dst[frames*channels:])
		switch frames += n; {
		case errors.Is(err, io.EOF) && len(*c) > 1:
			*c = (*c)[1:]
		case err != nil && frames == 0:
			return 0, err
		case err != nil:
			return frames, nil // the next Read meets it again
		}
	}
	return frames, nil
}

// Parts returns how many sound files a line of dialogue is made of.
func (s *Sound) Parts() int { return len(s.parts) }

// Frames returns the true length, for which it may scan the file.
func (s *Sound) Frames() (total int64, err error) {
	if s.length != nil {
		return s.length()
	}
	for _, part := range s.parts {
		frames, err := sound.Length(part, part.Size())
		if err != nil {
			return 0, plain(s.Origin, err)
		}
		total += frames
	}
	return total, nil
}

// Duration returns how long so many frames last.
func (s *Sound) Duration(frames int64) time.Duration { return mixer.Duration(frames, s.Info().Rate) }

// Each hands use the rest of the sound, so many interleaved frames at a time.
func (s *Sound) Each(frames int, use func(pcm []int16) error) error {
	channels := s.Info().Channels
	pcm := make([]int16, frames*channels)
	for {
		n, err := s.Read(pcm)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return plain(s.Origin, err)
		}
		if err := use(pcm[:n*channels]); err != nil {
			return err
		}
	}
}

// WriteWAV writes the rest of the sound as 16-bit PCM, and tells wrote of each run of frames.
func (s *Sound) WriteWAV(w io.WriteSeeker, wrote func(frames int) error) error {
	wav := output.NewWAV(w, s.Info().Rate, s.Info().Channels)
	err := s.Each(1<<14, func(pcm []int16) error {
		if err := wav.Write(pcm); err != nil {
			return err
		}
		return wrote(len(pcm) / s.Info().Channels)
	})
	if err != nil {
		return err
	}
	return wav.Close()
}

// Export writes a sound as one file, and returns its user number. A sound that is one file
// already is copied as it is, good or bad, so that whatever plays it is the judge of it.
func (l *Library) Export(ctx context.Context, name string, w io.WriteSeeker) (user int, err error) {
	s, err := l.find(name)
	if err != nil {
		return 0, err
	}
	defer s.Close()
	if len(s.parts) == 1 {
		_, err = io.Copy(w, s.parts[0])
	} else if err = s.start(); err == nil {
		err = s.WriteWAV(w, func(int) error { return ctx.Err() })
	}
	return s.User, err
}

// Load is Export into memory.
func (l *Library) Load(ctx context.Context, name string) (data []byte, user int, err error) {
	var file memory
	if info, err := os.Stat(l.Path(name)); err == nil {
		if err := file.reserve(info.Size()); err != nil {
			return nil, 0, plain(name, err)
		}
	}
	user, err = l.Export(ctx, name, &file)
	return file.data, user, err
}

// A memory is as much of a file as the WAV encoder needs: it seeks only from the start and the end.
type memory struct {
	data []byte
	at   int
}

func (m *memory) reserve(size int64) error {
	if int64(m.at)+size > sound.MaxSampleSize {
		return fmt.Errorf("%w: the limit for a sample is %d MiB", sound.ErrTooLarge, sound.MaxSampleSize>>20)
	}
	m.data = slices.Grow(m.data, int(size))
	return nil
}

func (m *memory) Write(p []byte) (int, error) {
	if err := m.reserve(int64(len(p))); err != nil {
		return 0, err
	}
	m.data = append(m.data, p[copy(m.data[m.at:], p):]...)
	m.at += len(p)
	return len(p), nil
}

func (m *memory) Seek(offset int64, whence int) (int64, error) {
	if m.at = int(offset); whence == io.SeekEnd {
		m.at += len(m.data)
	}
	return int64(m.at), nil
}
