// Package stream is STREAM.H: one piece of music, streamed from a file or a disc image,
// and one parked piece that goes on at the exact frame where it was paused.
package stream

import (
	"log/slog"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/internal/deck"
)

// Stream has the calls of STREAM.H. They are safe from any goroutine.
type Stream struct {
	deck *deck.Deck
	log  *core.Channel
}

// New is for package ail, whose System embeds the result.
func New(d *deck.Deck) *Stream { return &Stream{d, &d.Core.Music} }

// OpenStream stops the music, and forgets the park, the suspension and what was known of the install.
func (s *Stream) OpenStream() {
	s.log.Command("OpenStream")
	s.deck.Reset()
}

// PlayStream replaces the music with name, found as [install.Finder.Open] says, and plays it once.
// An empty name is ignored. After any other failure the old music has stopped all the same.
func (s *Stream) PlayStream(name string) error {
	if name == "" {
		s.log.Command("PlayStream", slog.String("name", name))
		return nil
	}
	return s.deck.Play(deck.Request{
		Kind: deck.Stream, Name: name,
		Find: func() (*install.Music, error) { return s.deck.Finder.Open(name) },
		Log:  s.log, Call: "PlayStream", Argument: slog.String("name", name),
	})
}

// ChangeVolumeStream sets the volume, 0 to 127, of music started by PlayStream.
func (s *Stream) ChangeVolumeStream(volume int) {
	s.log.Command("ChangeVolumeStream", slog.Int("volume", volume))
	s.deck.SetVolume(deck.Stream, volume)
}

// GetVolumeStream returns the volume of music started by PlayStream.
func (s *Stream) GetVolumeStream() int { return s.deck.Volume(deck.Stream) }

// StopStream stops the music and leaves the park alone.
func (s *Stream) StopStream() {
	s.log.Command("StopStream")
	s.deck.Stop()
}

// PauseStream pauses music that is playing and parks it, in place of what was parked.
func (s *Stream) PauseStream() {
	s.log.Command("PauseStream")
	s.deck.Pause()
}

// ResumeStream replaces the music with what is parked, if anything is, and empties the park.
func (s *Stream) ResumeStream() {
	s.log.Command("ResumeStream")
	s.deck.Resume()
}

// SuspendStreamOutput holds all music still, even music started meanwhile. It is
// a flag, not a count, and touches neither the pause nor the park.
func (s *Stream) SuspendStreamOutput() {
	s.log.Command("SuspendStreamOutput")
	s.deck.Suspend(true)
}

// ResumeStreamOutput undoes SuspendStreamOutput.
func (s *Stream) ResumeStreamOutput() {
	s.log.Command("ResumeStreamOutput")
	s.deck.Suspend(false)
}

// IsStreamPlaying reports whether music plays, suspended or not. Paused music does not.
func (s *Stream) IsStreamPlaying() bool {
	request, paused := s.deck.Current()
	return request != nil && !paused
}

// StreamName returns the name that PlayStream was given while that music plays or is paused, and otherwise "".
func (s *Stream) StreamName() string {
	if request, _ := s.deck.Current(); request != nil {
		return request.Name
	}
	return ""
}

// MusicLogEnable switches the [MUSIC] and [CD] logs.
func (s *Stream) MusicLogEnable(enable bool) {
	s.log.Enable(enable)
	s.log.Command("MusicLogEnable", slog.Bool("enable", enable))
}

// MusicLogIsEnabled reports whether the [MUSIC] and [CD] logs are on.
func (s *Stream) MusicLogIsEnabled() bool { return s.log.Enabled() }

// Status is a snapshot of the music.
type Status struct {
	// Current is the music that plays or is paused, and Parked is what ResumeStream
	// would play. Each is nil if there is none.
	Current, Parked   *Piece
	Paused, Suspended bool
}

// A Piece is music in a [Status].
type Piece struct {
	// Name is what PlayStream was given, and Source is where the music was found.
	Name, Source string
	// CD is true, and Name empty, if PlayCD started it.
	CD bool
	// Length is 0 where only reading the whole file would tell, as with Ogg.
	Position, Length time.Duration
}

// StreamStatus returns a snapshot of the music.
func (s *Stream) StreamStatus() Status {
	current, parked, paused, suspended := s.deck.Status()
	return Status{(*Piece)(current), (*Piece)(parked), paused, suspended}
}
