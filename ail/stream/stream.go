// Package stream has the types of the calls that play music, which the engine declares in STREAM.H.
// The calls themselves are methods of ail.System.
//
// One piece of music plays at a time. One more can be parked: set aside, to go on later at the
// exact frame where it was paused. The game does that while its Options menu plays a theme of its own.
package stream

import "time"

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
