package lang

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
)

// Check calls the Check function of every argument in the step and its body, in order, and runs nothing.
// It returns an error for each that fails.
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

func (c Call) check() error {
	for _, p := range c.Params {
		if p.Kind.Check != nil && c.Args.Has(p.Name) {
			if err := p.Kind.Check(c.Args[p.Name]); err != nil {
				return err
			}
		}
	}
	return nil
}

// sweeps reports whether any argument is a sweep.
func (c Call) sweeps() bool {
	for _, value := range c.Args {
		if n, ok := value.(number); ok && n.from != n.to && !n.random {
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

// Walk calls visit for each command of a script, as often as its repeats say. It stops at the
// first error, or when the context ends.
func (in *Interpreter) Walk(ctx context.Context, script Script, visit func(*Step) error) error {
	for _, step := range script {
		err := ctx.Err()
		if err == nil && step.Entry == Repeat {
			err = in.repeat(ctx, step, visit)
		} else if err == nil {
			err = visit(step)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (in *Interpreter) repeat(ctx context.Context, step *Step, visit func(*Step) error) error {
	outer := in.progress
	defer func() { in.progress = outer }()
	rounds := in.evaluate(step.Call).Int("count")
	for round := range rounds {
		in.progress = float64(round) / float64(max(rounds-1, 1))
		if err := in.Walk(ctx, step.Body, visit); err != nil {
			return err
		}
	}
	return nil
}

// Run runs one command, with the values that its numbers have in the current round.
func (in *Interpreter) Run(c Call) error { return c.Run(in.evaluate(c)) }

// evaluate turns each number into an int64. It goes in the order of the parameters, not of the
// map, so that every run makes its random draws in the same order.
func (in *Interpreter) evaluate(c Call) Args {
	values := maps.Clone(c.Args)
	for _, p := range c.Params {
		n, isNumber := values[p.Name].(number)
		switch {
		case !isNumber:
		case n.random:
			low, high := min(n.from, n.to), max(n.from, n.to)
			values[p.Name] = low + in.Random.Int64N(high-low+1)
		default:
			values[p.Name] = n.from + int64(math.Round(float64(n.to-n.from)*in.progress))
		}
	}
	return values
}
