package lang

import (
	"maps"
	"math"
	"math/rand/v2"
)

// Check calls the Check function of every argument in the step and its body, in order, and runs nothing.
// It returns an error for each line that fails.
func (s *Step) Check() (errs []error) {
	if err := s.check(); err != nil {
		errs = append(errs, s.Locate(err))
	}
	for _, step := range s.Body {
		if len(errs) < MaxErrors {
			errs = append(errs, step.Check()...)
		}
	}
	return errs
}

func (c Call) check() (err error) {
	for _, p := range c.Params {
		if err == nil && p.Kind.Check != nil && c.Args.Has(p.Name) {
			err = p.Kind.Check(c.Args[p.Name])
		}
	}
	return err
}

// sweeps reports whether any argument is a sweep.
func (c Call) sweeps() bool {
	for _, value := range c.Args {
		if r, ok := value.(numberRange); ok && !r.random {
			return true
		}
	}
	return false
}

// An Interpreter goes through scripts, and gives sweeps and random draws their values.
type Interpreter struct {
	Random   *rand.Rand
	progress float64 // how far the innermost repeat has come, from 0 in its first round to 1 in its last
}

// Walk calls visit for a step. For a repeat it does so at the start of each round, and then walks the steps inside.
// It stops at the first error.
func (in *Interpreter) Walk(step *Step, visit func(*Step) error) (err error) {
	if step.Entry != Repeat {
		return visit(step)
	}
	outer, rounds := in.progress, in.evaluate(step.Call).Int("count")
	for round := 0; round < rounds && err == nil; round++ {
		in.progress = float64(round) / float64(max(rounds-1, 1))
		err = visit(step)
		for i := 0; i < len(step.Body) && err == nil; i++ {
			err = in.Walk(step.Body[i], visit)
		}
	}
	in.progress = outer
	return err
}

// Run runs one command, with the values that its numbers have in the current round.
func (in *Interpreter) Run(c Call) error { return c.Run(in.evaluate(c)) }

// evaluate turns each range into an int64. It goes in the order of the parameters, not of the
// map, so that every run makes its random draws in the same order.
func (in *Interpreter) evaluate(c Call) Args {
	values := maps.Clone(c.Args)
	for _, p := range c.Params {
		if r, isRange := values[p.Name].(numberRange); isRange && r.random {
			low, high := min(r.from, r.to), max(r.from, r.to)
			values[p.Name] = low + in.Random.Int64N(high-low+1)
		} else if isRange {
			values[p.Name] = r.from + int64(math.Round(float64(r.to-r.from)*in.progress))
		}
	}
	return values
}
