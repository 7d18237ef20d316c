package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// An entry is a command or a subject.
type entry struct {
	name   string // one or more words
	params []param
	help   string

	run func(*Session, args) error // of a command

	answer *kind // of a subject
	get    func(*Session, args) any
}

// A param is an argument. Optional ones come last, and are given in order, or by name in any order.
type param struct {
	name     string
	kind     *kind
	optional bool
	fallback any // nil leaves the choice to the command
}

func (p param) or(fallback any) param {
	p.optional, p.fallback = true, fallback
	return p
}

func (p param) String() string {
	if p.optional {
		return fmt.Sprintf("[%s %s]", p.name, p.kind.label)
	} else if p.kind.label == "N" {
		return strings.ToUpper(p.name)
	}
	return p.kind.label
}

func (e *entry) usage() string {
	usage := e.name
	for _, p := range e.params {
		usage += " " + p.String()
	}
	return usage
}

// args holds parsed arguments by name.
type args map[string]any

func (a args) has(name string) bool    { return a[name] != nil }
func (a args) int(name string) int     { return int(a[name].(int64)) }
func (a args) on(name string) bool     { return a[name] == "1" }
func (a args) text(name string) string { return a[name].(string) }
func (a args) time() time.Duration     { return a["time"].(time.Duration) }

// A call is an entry with its arguments.
type call struct {
	*entry
	args args
}

func (c call) sweeps() bool {
	for _, value := range c.args {
		if n, ok := value.(number); ok && n.from != n.to && !n.random {
			return true
		}
	}
	return false
}

type table []*entry

// match returns the entry with the longest name that words start with, and the words after it.
func (t table) match(words []string) (best *entry, rest []string) {
	for _, e := range t {
		n := strings.Count(e.name, " ") + 1
		if n <= len(words) && strings.EqualFold(e.name, strings.Join(words[:n], " ")) && (best == nil || len(words)-n < len(rest)) {
			best, rest = e, words[n:]
		}
	}
	return best, rest
}

// next returns the words that may follow the given ones in the name of an entry.
func (t table) next(words []string) (next []string) {
	for _, e := range t {
		name := strings.Fields(e.name)
		if n := len(words); n < len(name) && slices.EqualFunc(name[:n], words, strings.EqualFold) && !slices.Contains(next, name[n]) {
			next = append(next, name[n])
		}
	}
	return next
}

// unknown says where words leave the table, and what could stand there.
func (t table) unknown(words []string) error {
	known := 0
	for known < len(words) && t.next(words[:known+1]) != nil {
		known++
	}
	choices := strings.Join(t.next(words[:known]), ", ")
	if known == len(words) {
		return fmt.Errorf("%q goes on with one of: %s", strings.Join(words, " "), choices)
	}
	return fmt.Errorf("%q is unknown: in place of %q write one of: %s", strings.Join(words[:known+1], " "), words[known], choices)
}

// parse makes a call of all the words. Its entry is set if only the arguments are wrong.
func (t table) parse(words []string) (call, error) {
	c, rest, err := t.parsePrefix(words)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%q is one word too many (usage: %s)", rest[0], c.usage())
	}
	return c, err
}

// parsePrefix returns the words that the call has no use for.
func (t table) parsePrefix(words []string) (c call, rest []string, err error) {
	if c.entry, rest = t.match(words); c.entry == nil {
		return c, nil, t.unknown(words)
	}
	c.args = args{}
	for {
		p, value := c.nextParam(rest)
		switch {
		case p == nil || p.optional && len(rest) == 0:
			for _, p := range c.params {
				c.args[p.name] = cmp.Or(c.args[p.name], p.fallback)
			}
			return c, rest, nil
		case p.kind.phrase != nil:
			c.args[p.name], err = p.kind.phrase(value)
			return c, nil, err
		case len(value) == 0:
			return c, nil, fmt.Errorf("the %s is missing (usage: %s)", p.name, c.usage())
		case c.args.has(p.name):
			return c, nil, fmt.Errorf("the %s is given twice (usage: %s)", p.name, c.usage())
		}
		if c.args[p.name], err = p.kind.parse(value[0]); err != nil {
			return c, nil, fmt.Errorf("%s %.80q: %w (usage: %s)", p.name, value[0], err, c.usage())
		}
		rest = value[1:]
	}
}

// nextParam returns the parameter that words go on with, if any, and the words from its value on.
func (c call) nextParam(words []string) (*param, []string) {
	next := slices.IndexFunc(c.params, func(p param) bool { return !c.args.has(p.name) })
	if len(words) > 0 && (next < 0 || c.params[next].optional) {
		name, value, _ := strings.Cut(words[0], "=") // "pan=0" is as good as "pan 0"
		if i := slices.IndexFunc(c.params, func(p param) bool { return p.optional && strings.EqualFold(p.name, name) }); i >= 0 {
			return &c.params[i], append(strings.Fields(value), words[1:]...)
		}
	}
	if next < 0 {
		return nil, words
	}
	return &c.params[next], words
}
