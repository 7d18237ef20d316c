package lang

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Kind is the type of an argument, or of a subject's value. It has either Parse or ParseRest.
type Kind struct {
	// Label stands for the value in a usage message.
	Label string
	// Parse turns one word into a value.
	Parse func(word string) (any, error)
	// ParseRest turns all the rest of the line into a value.
	ParseRest func(words []string) (any, error)
	// Check, if set, is called before a script runs. It fails if the value names something that is missing.
	Check func(value any) error

	// Choices are the words that completion offers, and Files makes it offer files too.
	Choices []string
	Files   bool
	// Suggest is used instead of Choices and Files by a kind that has ParseRest. It is given the words so far.
	Suggest func(words []string) (choices []string, files bool)
}

// A numberRange is a sweep "from..to" over the rounds of a repeat, or a random draw "from~to".
type numberRange struct {
	from, to int64
	random   bool
}

// ParseInt parses a decimal number, or a hexadecimal one that starts with 0x.
func ParseInt(word string, lowest, highest int64) (int64, error) {
	digits, hex := strings.CutPrefix(strings.ToLower(word), "0x")
	base := 10
	if hex {
		base = 16
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("not a whole number")
	}
	if n < lowest || n > highest {
		return 0, fmt.Errorf("not within %d to %d", lowest, highest)
	}
	return n, nil
}

// Numbers returns the kind of a whole number that may also be a sweep or a random draw.
// A command gets it as an int64.
func Numbers(lowest, highest int64) *Kind {
	return &Kind{Label: "N", Parse: func(word string) (any, error) {
		first, second, isRange := strings.Cut(strings.Replace(word, "~", "..", 1), "..")
		if !isRange {
			return ParseInt(word, lowest, highest)
		}
		// Within 32 bits, the width of a range cannot overflow.
		low, high := max(lowest, math.MinInt32), min(highest, math.MaxUint32)
		from, fromErr := ParseInt(first, low, high)
		to, toErr := ParseInt(second, low, high)
		return numberRange{from, to, strings.Contains(word, "~")}, cmp.Or(fromErr, toErr)
	}}
}

// OneOf returns the kind of a word from a list. A command gets it as a string in lower case.
func OneOf(choices ...string) *Kind {
	return &Kind{Label: strings.Join(choices, "|"), Choices: choices, Parse: func(word string) (any, error) {
		word = strings.ToLower(word)
		if !slices.Contains(choices, word) {
			return nil, fmt.Errorf("not one of %s", strings.Join(choices, ", "))
		}
		return word, nil
	}}
}

// Nested returns the kind of an argument that is itself a [Call] of an entry in a table.
// The table is given by a pointer, so that one of its own entries can have such an argument.
func Nested(label string, t *Table) *Kind {
	return &Kind{
		Label:     label,
		ParseRest: func(words []string) (any, error) { return t.Parse(words) },
		Check:     func(call any) error { return call.(Call).check() },
		Suggest:   func(words []string) ([]string, bool) { return t.suggest(words) },
	}
}

// Decibels is a peak level, where 0 is full scale and minus infinity is silence.
type Decibels float64

func (d Decibels) String() string {
	if math.IsInf(float64(d), -1) {
		return "silent"
	}
	return fmt.Sprintf("%.1fdB", float64(d))
}

var (
	// Count is a plain number of up to 32 bits, as an int64.
	Count = &Kind{Label: "N", Parse: func(word string) (any, error) { return ParseInt(word, 0, math.MaxUint32) }}

	// Switch is 0 or 1, as an int64.
	Switch = &Kind{Label: "0|1", Choices: []string{"0", "1"}, Parse: func(word string) (any, error) { return ParseInt(word, 0, 1) }}

	// Text is the rest of the line, as a string.
	Text = &Kind{Label: "TEXT", ParseRest: func(words []string) (any, error) { return strings.Join(words, " "), nil }}

	// Time is a time.Duration.
	Time = &Kind{Label: "TIME", Parse: func(word string) (any, error) {
		d, err := time.ParseDuration(strings.ToLower(word))
		if err != nil || d < 0 || d > 1000*time.Hour {
			return nil, errors.New("not a time of up to 1000h with its unit, such as 200ms, 1.5s or 2m")
		}
		return d, nil
	}}

	// Level is a value of Decibels.
	Level = &Kind{Label: "LEVEL", Choices: []string{"silent"}, Parse: func(word string) (any, error) {
		if strings.EqualFold(word, "silent") {
			return Decibels(math.Inf(-1)), nil
		}
		digits, hasUnit := strings.CutSuffix(strings.ToLower(word), "db")
		value, err := strconv.ParseFloat(digits, 64)
		if !hasUnit || err != nil || math.IsNaN(value) {
			return nil, errors.New("not a level such as -20dB, or silent")
		}
		return Decibels(value), nil
	}}
)
