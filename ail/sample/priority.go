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
