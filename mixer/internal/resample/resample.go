// Package resample reads a sound at any rate, without audible images or aliases.
//
// A polyphase filter of this quality would need a table much larger than the processor's
// first-level cache. So the work is done in stages: filters bring the sound to a rate that is
// at least twice what it needs, and at that rate a four-point spline is accurate enough to read
// between frames. For most sources that means doubling the rate. One that is read quickly
// keeps its rate, or has it halved, and loses the treble that the output cannot hold.
//
// No stage keeps state, so the result depends only on the position and the current step.
package resample

import "math"

//go:generate go run design.go

// A Step is the number of source frames for each output frame, in 32.32 fixed point.
type Step uint64

const (
	// Unity is the step of a source at the output rate.
	Unity Step = 1 << 32
	// MaxStep is the largest step.
	MaxStep = Unity << (maxOctaves + 1)

	// Reach is the most source frames, on either side of a position, that affect its value.
	Reach = 1024
	// MaxSpan is the most source frames that [Reader.Span] asks for.
	MaxSpan = maxAdvance + 4*Reach

	// maxOctaves is how far the rate that the spline reads may be below twice the source's.
	maxOctaves = 5
	// maxAdvance is the most source frames that the position moves in one span.
	maxAdvance = 4096
	// Every step is a multiple of stepUnit, so that halving a position never rounds it.
	stepUnit = Step(1) << maxOctaves
)

// NewStep returns the usable step that is nearest to ratio. For NaN, that is the smallest.
func NewStep(ratio float64) Step {
	// The limits come before the conversion, whose result for a number out of range depends on the processor.
	units := ratio*float64(Unity/stepUnit) + 0.5
	if units < 1 || math.IsNaN(units) {
		return stepUnit
	}
	return Step(min(units, float64(MaxStep/stepUnit))) * stepUnit
}

// A Position is a place in a source.
type Position struct {
	Frame    int64
	Fraction uint32
}

// After returns the position n steps later.
func (p Position) After(n int, step Step) Position {
	distance := uint64(p.Fraction) + uint64(n)*uint64(step)
	return Position{p.Frame + int64(distance>>32), uint32(distance)}
}

// StepsBefore returns how many of the next n steps start before the frame end.
func (p Position) StepsBefore(end int64, n int, step Step) int {
	switch {
	case p.Frame >= end:
		return 0
	case p.After(n, step).Frame < end:
		return n
	}
	return int((uint64(end-p.Frame)<<32 - uint64(p.Fraction) + uint64(step) - 1) / uint64(step))
}
