package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// An Entry is a command, or a subject that a condition can ask about.
type Entry struct {
	// Name is one to four words.
	Name   string
	Params []Param
	Help   string

	// Run runs a command. It is nil for a subject.
	Run func(Args) error

	// Get returns a subject's value, which is of the kind Answer.
	Get    func(Args) any
	Answer *Kind
}

// Usage returns the entry's name with its parameters.
func (e *Entry) Usage() string {
	usage := e.Name
	for _, p := range e.Params {
		usage += " " + p.String()
	}
	return usage
}

// A Param describes an argument. Optional ones come last. A script gives them in order, or by name in any order.
type Param struct {
	Name string
	Kind *Kind
	// Alias, if set, is a second name that a script may give it by.
	Alias string

	optional     bool
	defaultValue any
}

// Or makes a parameter optional, with a default value. With nil, the command finds no value for it.
func (p Param) Or(defaultValue any) Param {
	p.optional, p.defaultValue = true, defaultValue
	return p
}

func (p Param) String() string {
	switch {
	case p.optional:
		return fmt.Sprintf("[%s %s]", p.Name, p.Kind.Label)
	case p.Kind.Label == "N":
		return strings.ToUpper(p.Name)
	}
	return p.Kind.Label
}

// Args holds the values of arguments by their parameters' names.
type Args map[string]any

// Has reports whether an argument was given or has a default.
func (a Args) Has(name string) bool { return a[name] != nil }

// Int returns an argument of the kind [Numbers] or [Count].
func (a Args) Int(name string) int { return int(a[name].(int64)) }

// On reports whether an argument of the kind [Switch] is not 0.
func (a Args) On(name string) bool { return a[name].(int64) != 0 }

// Text returns an argument whose value is a string.
func (a Args) Text(name string) string { return a[name].(string) }

// Time returns an argument of the kind [Time].
func (a Args) Time(name string) time.Duration { return a[name].(time.Duration) }

// A Call is an entry with its arguments.
type Call struct {
	*Entry
	Args Args
}

// A Table lists commands, or subjects.
type Table []*Entry

// Match returns the entry with the longest name that words start with, or nil, and the words after that name.
func (t Table) Match(words []string) (best *Entry, rest []string) {
	const longestName = 4 // in words
	for n := min(len(words), longestName); n > 0; n-- {
		name := strings.Join(words[:n], " ")
		// The lengths are compared first, because a recording has hundreds of thousands of lines.
		if i := slices.IndexFunc(t, func(e *Entry) bool { return len(e.Name) == len(name) && strings.EqualFold(e.Name, name) }); i >= 0 {
			return t[i], words[n:]
		}
	}
	return nil, nil
}

// Next returns the words that may follow the given ones in the name of an entry.
func (t Table) Next(words []string) (next []string) {
	n := len(words)
	for _, e := range t {
		name := strings.Fields(e.Name)
		if n < len(name) && slices.EqualFunc(name[:n], words, strings.EqualFold) && !slices.Contains(next, name[n]) {
			next = append(next, name[n])
		}
	}
	return next
}

// Unknown returns the error for words that name no entry. It says which word is wrong, and what could stand there.
func (t Table) Unknown(words []string) error {
	known := 0
	for known < len(words) && t.Next(words[:known+1]) != nil {
		known++
	}
	choices := strings.Join(t.Next(words[:known]), ", ")
	if known == len(words) {
		return fmt.Errorf("%q goes on with one of: %s", strings.Join(words, " "), choices)
	}
	return fmt.Errorf("%q is unknown: in place of %q write one of: %s", strings.Join(words[:known+1], " "), words[known], choices)
}

// Parse turns all the words into a Call. If only the arguments are wrong, the call still has its entry.
func (t Table) Parse(words []string) (Call, error) {
	c, rest, err := t.parsePrefix(words)
	switch {
	case err != nil || len(rest) == 0:
		return c, err
	case len(c.Params) == 0 && t.Next(strings.Fields(c.Name)) != nil:
		// The entry's name starts longer names, so the extra word is most likely a misspelling of one of those.
		return c, t.Unknown(words)
	}
	return c, fmt.Errorf("%q is one word too many (usage: %s)", rest[0], c.Usage())
}

// parsePrefix turns the first words into a Call, and returns the words that are left over.
func (t Table) parsePrefix(words []string) (Call, []string, error) {
	entry, rest := t.Match(words)
	if entry == nil {
		return Call{}, nil, t.Unknown(words)
	}
	c := Call{entry, Args{}}
	for {
		p, valueWords := c.nextParam(rest)
		switch {
		case p == nil || p.optional && len(rest) == 0:
			for _, p := range c.Params {
				c.Args[p.Name] = cmp.Or(c.Args[p.Name], p.defaultValue)
			}
			return c, rest, nil
		case len(valueWords) == 0 && p.Kind != Text:
			return c, nil, fmt.Errorf("the %s is missing (usage: %s)", p.Name, c.Usage())
		case p.Kind.ParseRest != nil:
			value, err := p.Kind.ParseRest(valueWords)
			c.Args[p.Name] = value
			return c, nil, err
		case c.Args.Has(p.Name):
			return c, nil, fmt.Errorf("the %s is given twice (usage: %s)", p.Name, c.Usage())
		}
		value, err := p.Kind.Parse(valueWords[0])
		if err != nil {
			return c, nil, fmt.Errorf("%s %.80q: %w (usage: %s)", p.Name, valueWords[0], err, c.Usage())
		}
		c.Args[p.Name], rest = value, valueWords[1:]
	}
}

// nextParam returns the parameter that words start with, and the words from its value on. That is
// the parameter that the first word names, and otherwise the first that has no value yet.
// It is nil if they all have one.
func (c Call) nextParam(words []string) (*Param, []string) {
	next := slices.IndexFunc(c.Params, func(p Param) bool { return !c.Args.Has(p.Name) })
	if len(words) > 0 {
		// Any parameter can be named as in "pan=0". Once the required ones are given, so can "pan 0".
		name, value, hasEquals := strings.Cut(words[0], "=")
		named := slices.IndexFunc(c.Params, func(p Param) bool {
			return strings.EqualFold(p.Name, name) || p.Alias != "" && strings.EqualFold(p.Alias, name)
		})
		requiredAreGiven := next < 0 || c.Params[next].optional
		if named >= 0 && (hasEquals || c.Params[named].optional && requiredAreGiven) {
			return &c.Params[named], append(strings.Fields(value), words[1:]...)
		}
	}
	if next < 0 {
		return nil, words
	}
	return &c.Params[next], words
}
