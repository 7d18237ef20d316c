package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/cmd/ailtest/internal/convert"
	"github.com/goail/goail/mixer"
)

// NoUser is the User of a sound that the game has no number for.
const NoUser = -1

var errMixedParts = errors.New("its parts differ in rate or channels: name one part, with .1 or .2 after the entry's number")

// A Sound is an open sound, which may be a line of dialogue in several parts.
type Sound struct {
	io.Closer
	// Origin says, for people, where the sound was found.
	Origin string
	// User is the user number that the engine would play it with, or NoUser.
	User int
	// Frames is the exact length of all the parts together.
	Frames int64
	// Skipped names the sources of music that were passed over because they could not be read.
	Skipped error

	files   []*io.SectionReader // each part as it is stored; nil for music that was found already open
	parts   []decoder
	current int // the index of the part that Read has reached
}

type decoder interface {
	sound.Source
	Length() (frames int64, err error)
}

// OpenParts opens the sound files in parts as one sound.
func OpenParts(parts [][]byte) (*Sound, error) {
	return inMemory("a line of dialogue", parts...).open()
}

// inMemory returns a sound that has not been opened yet.
func inMemory(origin string, parts ...[]byte) *Sound {
	s := &Sound{Origin: origin, User: NoUser, Closer: io.NopCloser(nil)}
	for _, part := range parts {
		s.files = append(s.files, io.NewSectionReader(bytes.NewReader(part), 0, int64(len(part))))
	}
	return s
}

// open reads the headers and measures the length. It closes s if that fails.
func (s *Sound) open() (*Sound, error) {
	if err := s.readHeaders(); err != nil {
		s.Close()
		return nil, PathError(s.Origin, err)
	}
	return s, nil
}

func (s *Sound) readHeaders() error {
	for _, file := range s.files {
		part, err := sound.Open(file, file.Size())
		if err != nil {
			return err
		}
		s.parts = append(s.parts, part)
	}
	first := s.Info()
	for _, part := range s.parts {
		if info := part.Info(); info.Rate != first.Rate || info.Channels != first.Channels {
			return errMixedParts
		}
		frames, err := part.Length()
		if err != nil {
			return err
		}
		s.Frames += frames
	}
	return nil
}

// Info describes the first part.
func (s *Sound) Info() sound.Info { return s.parts[0].Info() }

// Parts returns how many sound files the sound is made of.
func (s *Sound) Parts() int { return len(s.parts) }

// Duration returns how long the whole sound lasts.
func (s *Sound) Duration() time.Duration { return mixer.Duration(s.Frames, s.Info().Rate) }

// Read is like the Read of [sound.Source], and goes on from one part into the next.
func (s *Sound) Read(dst []int16) (frames int, err error) {
	channels := s.Info().Channels
	for (frames+1)*channels <= len(dst) {
		n, err := s.parts[s.current].Read(dst[frames*channels:])
		frames += n
		switch {
		case errors.Is(err, io.EOF) && s.current < len(s.parts)-1:
			s.current++
		case err != nil && frames == 0:
			return 0, err
		case err != nil:
			return frames, nil // The next Read meets the error again, and returns it.
		}
	}
	return frames, nil
}

// Audio returns the sound as a stream that package convert can work on. Read must not have been called.
func (s *Sound) Audio() convert.Audio {
	info := s.Info()
	audio := convert.Audio{Rate: info.Rate, Channels: info.Channels, Frames: s.Frames, Each: s.each}
	if len(s.parts) == 1 && info.LoopStart < min(info.LoopEnd, s.Frames) {
		audio.LoopStart, audio.LoopEnd = info.LoopStart, min(info.LoopEnd, s.Frames)
	}
	return audio
}

// Export writes the sound that name means as one file, and returns its user number. A sound that
// is already one file is copied without being checked, so that the library under test judges it.
// Any other sound is written as a PCM WAV file. A sound of more than limit bytes is refused.
func (l *Library) Export(ctx context.Context, name string, w io.Writer, limit int64) (user int, err error) {
	s, err := l.find(name)
	if err != nil {
		return 0, err
	}
	defer s.Close()
	tooLarge := fmt.Errorf("%s: %w: the limit is %d MiB", name, sound.ErrTooLarge, limit>>20)
	if len(s.files) == 1 {
		if s.files[0].Size() > limit {
			return 0, tooLarge
		}
		_, err = io.Copy(w, s.files[0])
		return s.User, err
	}
	if err := s.readHeaders(); err != nil {
		return 0, PathError(s.Origin, err)
	}
	if s.Frames*int64(2*s.Info().Channels) > limit {
		return 0, tooLarge
	}
	return s.User, s.Audio().Watch(func(int64) error { return ctx.Err() }).WritePCM(w)
}
