package sample

import (
	"fmt"
	"log/slog"
)

// A Priority is a sample's class. With every voice busy, a new sample takes the voice
// of the oldest sample of the lowest class, unless that class is above its own.
type Priority int

// The classes, lowest first.
const (
	Flavour  Priority = iota // the escalator
	Ambience                 // endless loops
	Effect                   // everything that ends, and the player's loops and alarms
	Critical                 // dialogue and the interface
)

// Dialogue is the user number that the engine plays speech with.
const Dialogue = 0x1234

// String returns the name of the class in lower case.
func (p Priority) String() string {
	if p < Flavour || p > Critical {
		return fmt.Sprintf("Priority(%d)", int(p))
	}
	return [...]string{"flavour", "ambience", "effect", "critical"}[p]
}

// SetSamplePriority sets the class, clamped, of later plays of a user number.
func (s *Samples) SetSamplePriority(user uint32, priority Priority) {
	s.log.Command("SetSamplePriority", slog.Uint64("user", uint64(user)), slog.Int("priority", int(priority)))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.priorities[uint16(user)] = min(max(priority, Flavour), Critical)
}

func (s *Samples) priorityOf(user uint16, endless bool) Priority {
	if priority, ok := s.priorities[user]; ok {
		return priority
	}
	switch user {
	case Dialogue,
		110, 111, 112, 113, 114, 115, // voice previews
		2, 3, 6, 11, 15: // the interface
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
