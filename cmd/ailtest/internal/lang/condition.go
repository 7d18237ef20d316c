package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Condition compares a subject with a value, as in "voices >= 3" or "music playing".
type Condition struct {
	// Text is the whole condition as it was written, and SubjectText is its subject alone.
	Text, SubjectText string

	subject  Call
	operator string
	want     any
}

// operators maps each operator to the results of cmp.Compare for which it holds.
var operators = map[string][]int{"=": {0}, "==": {0}, "not": {-1, 1}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

// Conditions returns the kind of a [*Condition] about one of the subjects. A subject's value
// must be a string, an int64, a time.Duration or [Decibels].
func Conditions(subjects Table) *Kind {
	return &Kind{
		Label:     "CONDITION",
		ParseRest: func(words []string) (any, error) { return parseCondition(subjects, words) },
		Check:     func(c any) error { return c.(*Condition).subject.check() },
		Suggest:   subjects.suggest,
	}
}

func parseCondition(subjects Table, words []string) (*Condition, error) {
	subject, rest, err := subjects.parsePrefix(words)
	if err != nil {
		return nil, err
	}
	c := &Condition{
		Text: strings.Join(words, " "), SubjectText: strings.Join(words[:len(words)-len(rest)], " "),
		subject: subject, operator: "=",
	}
	if len(rest) > 0 && operators[strings.ToLower(rest[0])] != nil {
		c.operator, rest = strings.ToLower(rest[0]), rest[1:]
	}
	usage := fmt.Sprintf("(usage: %s [not < <= > >=] %s)", subject.Usage(), subject.Answer.Label)
	if len(rest) != 1 {
		return nil, fmt.Errorf("a condition ends with one value %s", usage)
	}
	c.want, err = subject.Answer.Parse(rest[0])
	if err != nil {
		return nil, fmt.Errorf("%q: %w %s", rest[0], err, usage)
	}
	if _, isWord := c.want.(string); isWord && strings.ContainsAny(c.operator, "<>") {
		return nil, fmt.Errorf("%s is no quantity, so %s does not apply to it", subject.Name, c.operator)
	}
	return c, nil
}

// Value returns the present value of a subject. A time is rounded to the millisecond, as a script would write it.
func (c Call) Value() any {
	value := c.Get(c.Args)
	if d, ok := value.(time.Duration); ok {
		return d.Round(time.Millisecond)
	}
	return value
}

// Test returns the subject's present value, and whether the condition holds for it.
func (c *Condition) Test() (got any, holds bool) {
	got = c.subject.Value()
	var order int
	switch want := c.want.(type) {
	case string:
		order = strings.Compare(Fold(got.(string)), Fold(want))
	case int64:
		order = cmp.Compare(got.(int64), want)
	case Decibels:
		order = cmp.Compare(got.(Decibels), want)
	case time.Duration:
		order = cmp.Compare(got.(time.Duration), want)
	}
	return got, slices.Contains(operators[c.operator], order)
}
