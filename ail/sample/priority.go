package sample

import "fmt"

// A Priority decides which samples are heard when more than [MaxVoices] want to play. A new sample
// takes the voice of the oldest sample of the lowest priority, unless that priority is above its own.
type Priority int

// The priorities, lowest first, with the samples that have them by default.
const (
	Flavour  Priority = iota // the escalator's hum
	Ambience                 // endless loops
	Effect                   // every sample that ends, and the player's loops and alarms
	Critical                 // dialogue and the user interface
)

// String returns the name of the priority in lower case.
func (p Priority) String() string {
	if p < Flavour || p > Critical {
		return fmt.Sprintf("Priority(%d)", int(p))
	}
	return [...]string{"flavour", "ambience", "effect", "critical"}[p]
}

// defaultPriority returns the priority of a user number for which the game has set none.
func defaultPriority(user uint16, endless bool) Priority {
	switch user {
	case Dialogue,
		110, 111, 112, 113, 114, 115, // the previews of the voices
		2, 3, 6, 11, 15: // the user interface
		return Critical
	case 5, 90, 91, 109: // the player's loops and alarms
		return Effect
	case 4: // the escalator
		return Flavour
	}
	if endless {
		return Ambience
	}
	return Effect
}
