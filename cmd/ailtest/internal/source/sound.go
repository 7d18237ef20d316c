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

// A Sound is an open sound, which may be a line of dialogue in several parts. It is read once, through Audio or with Read.
type Sound struct {
	convert.Audio
	// Info describes the first part.
	Info sound.Info
	// Parts has a decoder for each sound file that the sound is made of.
	Parts []sound.Source
	// Origin says, for people, where the sound was found.
	Origin string
	// User is the user number that the engine would play it with, or NoUser.
	User int
	// Skipped names the sources of music that were passed over because they could not be read.
	Skipped error

	files   []*io.SectionReader // each part as it is stored; nil for music that was found already open
	stored  [][]byte            // the same, if they are in memory
	archive *Archive            // where it comes from, if it is a whole entry
	closers []io.Closer
	current int // the index of the part that Read has reached
}

// OpenParts opens the sound files in parts as one sound.
func OpenParts(parts [][]byte) (*Sound, error) {
	return opened(inMemory("a line of dialogue", parts...), nil)
}

// inMemory returns a sound whose headers have not been read yet.
func inMemory(origin string, parts ...[]byte) *Sound {
	s := &Sound{Origin: origin, User: NoUser, stored: parts}
	for _, part := range parts {
		s.files = append(s.files, io.NewSectionReader(bytes.NewReader(part), 0, int64(len(part))))
	}
	return s
}

// opened takes the results of a lookup. If a sound was found, it reads the headers and measures the length.
func opened(s *Sound, err error) (*Sound, error) {
	if err != nil {
		return nil, err
	}
	if err := s.readHeaders(); err != nil {
		s.Close()
		return nil, PathError(s.Origin, err)
	}
	return s, nil
}

// readHeaders opens the parts, and fills in Info and Audio.
func (s *Sound) readHeaders() error {
	for _, file := range s.files {
		part, err := sound.Open(file, file.Size())
		if err != nil {
			return err
		}
		s.Parts = append(s.Parts, part)
	}
	s.Info = s.Parts[0].Info()
	s.Audio = convert.Audio{Rate: s.Info.Rate, Channels: s.Info.Channels, Each: s.each}
	if err := checkAlike(s.Parts); err != nil && s.archive != nil {
		return fmt.Errorf("%w: name one part, with .1 or .2 after the entry's number", err)
	} else if err != nil {
		return err
	}
	for _, part := range s.Parts {
		frames, err := part.Length()
		if err != nil {
			return err
		}
		s.Frames += frames
	}
	if end := min(s.Info.LoopEnd, s.Frames); len(s.Parts) == 1 && s.Info.LoopStart < end {
		s.LoopStart, s.LoopEnd = s.Info.LoopStart, end
	}
	return nil
}

// checkAlike fails if the parts cannot play as one sound.
func checkAlike[S sound.Source](parts []S) error {
	for _, part := range parts {
		if part.Info().Rate != parts[0].Info().Rate || part.Info().Channels != parts[0].Info().Channels {
			return errors.New("its parts differ in rate or channels")
		}
	}
	return nil
}

// Close releases the sound's files.
func (s *Sound) Close() (err error) {
	for _, file := range s.closers {
		err = errors.Join(err, file.Close())
	}
	return err
}

// Duration returns how long the whole sound lasts.
func (s *Sound) Duration() time.Duration { return mixer.Duration(s.Frames, s.Rate) }

// Read fills dst with interleaved frames, going on from one part into the next, and returns their number.
// If they are fewer than fit, the error says why, and is io.EOF at the end.
func (s *Sound) Read(dst []int16) (frames int, err error) {
	for (frames+1)*s.Channels <= len(dst) && err == nil {
		var n int
		n, err = s.Parts[s.current].Read(dst[frames*s.Channels:])
		frames += n
		if errors.Is(err, io.EOF) && s.current < len(s.Parts)-1 {
			s.current, err = s.current+1, nil
		}
	}
	return frames, err
}

// runFrames is how many frames are decoded at a time.
const runFrames = 1 << 17

// each is the Each function of the sound's [convert.Audio].
func (s *Sound) each(use func(pcm []int16) error) error {
	channels := int64(s.Channels)
	buffer := make([]int16, min(runFrames, s.Frames)*channels)
	for left := s.Frames; left > 0; left -= runFrames {
		pcm := buffer[:min(runFrames, left)*channels]
		if frames, err := s.Read(pcm); errors.Is(err, io.EOF) {
			// A WAV header that promises the full length may have been written already.
			return fmt.Errorf("%s: it ends %d frames before its stated length", s.Origin, left-int64(frames))
		} else if err != nil {
			return PathError(s.Origin, err)
		}
		if err := use(pcm); err != nil {
			return err
		}
	}
	return nil
}

// ReadSample returns the files that play in turn when the sound that name means is a sample, and its user number.
// The parts of a line of dialogue stay as they are stored, since a sound pack knows a line by its bytes.
func (l *Library) ReadSample(ctx context.Context, name string) (parts [][]byte, user int, err error) {
	s, err := l.find(name)
	if err != nil {
		return nil, 0, err
	}
	defer s.Close()
	if s.stored != nil {
		return s.stored, s.User, nil
	}
	var file bytes.Buffer
	err = s.export(ctx, &file, sound.MaxSampleSize)
	return [][]byte{file.Bytes()}, s.User, err
}

// export writes the sound as one file. A sound that is one file already is copied without being checked, so that the
// library under test judges it. Any other is written as a PCM WAV file. A sound of more than limit bytes is refused.
func (s *Sound) export(ctx context.Context, w io.Writer, limit int64) error {
	if len(s.files) == 1 && s.files[0].Size() <= limit {
		_, err := io.Copy(w, s.files[0])
		return err
	}
	if err := s.readHeaders(); err != nil {
		return PathError(s.Origin, err)
	}
	if len(s.files) == 1 || s.Frames*int64(2*s.Channels) > limit {
		return fmt.Errorf("%s: %w: the limit is %d MiB", s.Origin, sound.ErrTooLarge, limit>>20)
	}
	return s.Watch(func(int64) error { return ctx.Err() }).WritePCM(w)
}
