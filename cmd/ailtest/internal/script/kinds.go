package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// A kind is a type of argument or answer. It has either parse or phrase.
type kind struct {
	label  string
	parse  func(word string) (any, error)
	phrase func(words []string) (any, error) // takes the rest of the line
	// check looks, before a script runs, for what the value names.
	check func(s *Session, value any) error

	// For completion.
	choices []string
	files   bool
	suggest func(words []string) (choices []string, files bool) // for a phrase
}

// A number is fixed, a sweep from..to over the rounds of a repeat, or a random draw from~to.
type number struct {
	from, to int64
	random   bool
}

func parseInt(word string, lowest, highest int64) (int64, error) {
	digits, hex := strings.CutPrefix(strings.ToLower(word), "0x")
	base := 10
	if hex {
		base = 16
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("not a whole number")
	} else if n < lowest || n > highest {
		return 0, fmt.Errorf("not within %d to %d", lowest, highest)
	}
	return n, nil
}

func numbers(lowest, highest int64) *kind {
	return &kind{label: "N", parse: func(word string) (any, error) {
		n := number{random: strings.Contains(word, "~")}
		from, to, ranged := strings.Cut(strings.Replace(word, "~", "..", 1), "..")
		var err error
		if n.from, err = parseInt(from, lowest, highest); err != nil {
			return nil, err
		}
		if n.to = n.from; ranged {
			n.to, err = parseInt(to, lowest, highest)
		}
		return n, err
	}}
}

func oneOf(choices ...string) *kind {
	return &kind{label: strings.Join(choices, "|"), choices: choices, parse: func(word string) (any, error) {
		if word = strings.ToLower(word); !slices.Contains(choices, word) {
			return nil, fmt.Errorf("not one of %s", strings.Join(choices, ", "))
		}
		return word, nil
	}}
}

func parseName(word string) (any, error) {
	if word == "" {
		return nil, errors.New("an empty name")
	} else if len(word) > maxName {
		return nil, fmt.Errorf("a name of over %d bytes", maxName)
	}
	return word, nil
}

// decibels is a peak level, where 0 is full scale.
type decibels float64

func toDecibels(peak float32) decibels { return decibels(20 * math.Log10(float64(peak))) }

func (d decibels) String() string {
	if math.IsInf(float64(d), -1) {
		return "silent"
	}
	return fmt.Sprintf("%.1fdB", float64(d))
}

var (
	// The engine's calls take any S32, and clamp it.
	anyNumber  = numbers(math.MinInt32, math.MaxInt32)
	userNumber = numbers(0, 0xFFFFFF)
	onOff      = oneOf("0", "1")
	anyText    = &kind{label: "TEXT", phrase: func(words []string) (any, error) { return strings.Join(words, " "), nil }}

	count = &kind{label: "N", parse: func(word string) (any, error) { return parseInt(word, 0, math.MaxUint32) }}

	timeSpan = &kind{label: "TIME", parse: func(word string) (any, error) {
		d, err := time.ParseDuration(strings.ToLower(word))
		if err != nil || d < 0 || d > 24*time.Hour {
			return nil, errors.New("not a time of up to 24h with its unit, such as 200ms, 1.5s or 2m")
		}
		return d, nil
	}}

	level = &kind{label: "LEVEL", choices: []string{"silent"}, parse: func(word string) (any, error) {
		if word = strings.ToLower(word); word == "silent" {
			return toDecibels(0), nil
		}
		digits, ok := strings.CutSuffix(word, "db")
		value, err := strconv.ParseFloat(digits, 64)
		if !ok || err != nil || math.IsNaN(value) {
			return nil, errors.New("not a level such as -20dB, or silent")
		}
		return decibels(value), nil
	}}

	soundName = &kind{label: "SOUND", parse: parseName, choices: source.Builtins(), files: true,
		check: func(s *Session, name any) error { return s.checkSound(name.(string)) }}

	musicName = &kind{label: "MUSIC", parse: parseMusic, choices: append(install.Names(), source.Builtins()...), files: true,
		check: func(s *Session, name any) error { return closed(s.library.OpenMusic(name.(string))) }}

	// A sampleName is a sample.Handle, or a word for one.
	sampleName = &kind{label: "SAMPLE", parse: parseSample, choices: append([]string{"last", "dialogue"}, source.Builtins()...),
		check: (*Session).checkSample}

	discName = &kind{label: "FILE|none", parse: parseName, choices: []string{"none"}, files: true,
		check: func(s *Session, name any) error { return s.checkDisc(name.(string)) }}
)

// parseMusic turns the engine's number for a piece into its name.
func parseMusic(word string) (any, error) {
	n, err := strconv.Atoi(word)
	if err != nil {
		return parseName(word)
	}
	names := install.Names()
	if n < 0 || n >= len(names) {
		return nil, fmt.Errorf("the game's music is numbered from 0 to %d", len(names)-1)
	}
	return names[n], nil
}

func parseSample(word string) (any, error) {
	if strings.EqualFold(word, "dialogue") {
		return sample.Handle(sample.Dialogue), nil
	} else if n, err := parseInt(word, 0, math.MaxUint32); err == nil {
		return sample.Handle(n), nil
	}
	return parseName(word)
}

func closed(s *source.Sound, err error) error {
	if err != nil {
		return err
	}
	return s.Close()
}
