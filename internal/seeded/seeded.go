// Package seeded makes the property tests that import it the same on every run.
// The flag -rapid.seed picks other cases, and 0 picks them at random.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1997"); err != nil {
		panic(err)
	}
}
