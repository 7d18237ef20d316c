// Package stream is the engine's STREAM.H: the calls that play music.
// [Interface] has the calls and their rules, and [Player] carries them out on a bus of a mixer.
//
// One piece of music plays at a time. One more can be parked: set aside, to go on later at the
// exact frame where it was paused. The game does that while its Options menu plays a theme of its own.
package stream

import "time"

// Interface has the calls of STREAM.H. [Player] and ail.System implement it.
// Every call is safe from any goroutine, in any order, with any argument.
type Interface interface {
	// OpenStream stops the music, empties the park, ends a suspension, and forgets what has been learned about the install.
	OpenStream()

	// PlayStream replaces the music with the piece that name means, and plays it once.
	// [github.com/goail/goail/ail/install.Finder.Open] says where it is looked for. An empty name is ignored.
	//
	// It fails with an error that is both install.ErrNotFound and [io/fs.ErrNotExist] if the music is
	// missing, or with an error of package sound. The old music has then stopped all the same.
	PlayStream(name string) error

	// ChangeVolumeStream sets the volume of music that PlayStream starts. It is clamped to 0..127, and starts at 127.
	ChangeVolumeStream(volume int)

	// GetVolumeStream returns that volume.
	GetVolumeStream() int

	// StopStream stops the music. A parked piece stays parked.
	StopStream()

	// PauseStream pauses the music that is playing, and parks it in place of what was parked. Other music may
	// then play. If the music is paused already it does nothing. If there is none it empties the park, so that
	// leaving a menu does not bring back the music from before a loaded game.
	PauseStream()

	// ResumeStream replaces the music with the parked piece, if there is one, at the exact frame
	// where that was paused. The park is empty afterwards.
	ResumeStream()

	// SuspendStreamOutput holds all music still, including music that starts meanwhile. The engine calls it
	// when its window loses focus. Suspensions are not counted, and they neither pause nor park the music.
	SuspendStreamOutput()

	// ResumeStreamOutput undoes SuspendStreamOutput.
	ResumeStreamOutput()

	// IsStreamPlaying reports whether music is playing. It is true for suspended music, and false for paused music.
	IsStreamPlaying() bool

	// StreamName returns the name that PlayStream was given while that music is playing or paused, and otherwise "".
	StreamName() string

	// MusicLogEnable switches the logging of the music's commands, those of CD.H included.
	// A Player alone has no log, and only keeps the switch.
	MusicLogEnable(enable bool)

	// MusicLogIsEnabled reports whether that switch is on.
	MusicLogIsEnabled() bool
}

// Status is a snapshot of the music.
type Status struct {
	// Current is the music that is playing or paused, and Parked is what ResumeStream
	// would play. Each is nil if there is none.
	Current, Parked *Piece
	// Paused is true after PauseStream. Suspended is true after SuspendStreamOutput, and while the window has no focus.
	Paused, Suspended bool
}

// A Piece is one piece of music in a [Status].
type Piece struct {
	// Name is what PlayStream was given, and Source is where the music was found.
	Name, Source string
	// CD is true, and Name is empty, if PlayCD started it.
	CD bool
	// Length is 0 where only reading the whole file would tell, as with Ogg.
	Position, Length time.Duration
}
