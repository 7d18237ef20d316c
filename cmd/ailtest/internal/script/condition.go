package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// errExpected is in the error of an expectation that does not hold.
var errExpected = errors.New("expected")

// Unmet is the error of a script that ran to its end, though some of its expectations did not hold.
type Unmet []error

func (u Unmet) Error() string { return errors.Join(u...).Error() }

// Unwrap returns an error for each of the first few.
func (u Unmet) Unwrap() []error { return u }

// A condition compares a subject with a value: "voices >= 3", "music playing".
type condition struct {
	subject  call
	operator string
	want     any
	words    []string // as written
	asked    int      // how many of them are the subject
}

// operators has the results of cmp.Compare that each accepts.
var operators = map[string][]int{"=": {0}, "==": {0}, "not": {-1, 1}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

func parseCondition(words []string) (any, error) {
	if len(words) == 0 {
		return nil, errors.New(`the condition is missing, as in "music playing" or "voices >= 3"`)
	}
	subject, rest, err := subjects.parsePrefix(words)
	if err != nil {
		return nil, err
	}
	c := &condition{subject: subject, operator: "=", words: words, asked: len(words) - len(rest)}
	if len(rest) > 0 && operators[strings.ToLower(rest[0])] != nil {
		c.operator, rest = strings.ToLower(rest[0]), rest[1:]
	}
	usage := fmt.Sprintf("(usage: %s [not < <= > >=] %s)", subject.usage(), subject.answer.label)
	if len(rest) != 1 {
		return nil, fmt.Errorf("a condition ends with one value %s", usage)
	}
	if c.want, err = subject.answer.parse(rest[0]); err != nil {
		return nil, fmt.Errorf("%q: %w %s", rest[0], err, usage)
	}
	if _, isWord := c.want.(string); isWord && strings.ContainsAny(c.operator, "<>") {
		return nil, fmt.Errorf("%s is no quantity, so %s does not apply to it", subject.name, c.operator)
	}
	return c, nil
}

func checkCondition(s *Session, c any) error { return s.checkCall(c.(*condition).subject) }

// nested is the kind of a phrase that is a call of its own.
func nested(label string, t *table) *kind {
	return &kind{
		label:   label,
		check:   func(s *Session, c any) error { return s.checkCall(c.(call)) },
		suggest: func(words []string) ([]string, bool) { return t.suggest(words) },
		phrase: func(words []string) (any, error) {
			if len(words) == 0 {
				return nil, fmt.Errorf("the %s is missing", strings.ToLower(label))
			}
			return t.parse(words)
		},
	}
}

// failing is the kind of a command that is meant to fail.
func failing() *kind {
	k := nested("COMMAND", &commands)
	parse, check := k.phrase, k.check
	k.phrase = func(words []string) (any, error) {
		if e, _ := commands.match(words); e != nil && (e.run == nil || e.name == "expect failure") {
			return nil, fmt.Errorf("%s cannot follow expect failure", e.name)
		}
		return parse(words)
	}
	k.check = func(s *Session, c any) error {
		_ = check(s, c) // only so that its files count as inputs
		return nil
	}
	return k
}

// ask rounds times to what a script would write.
func (s *Session) ask(subject call) any {
	answer := subject.get(s, subject.args)
	if d, ok := answer.(time.Duration); ok {
		return d.Round(time.Millisecond)
	}
	return answer
}

// test returns nil if the condition holds.
func (s *Session) test(c *condition) error {
	got := s.ask(c.subject)
	var order int
	switch want := c.want.(type) {
	case string:
		order = strings.Compare(key(got.(string)), key(want))
	case int64:
		order = cmp.Compare(got.(int64), want)
	case decibels:
		order = cmp.Compare(got.(decibels), want)
	case time.Duration:
		order = cmp.Compare(got.(time.Duration), want)
	}
	if slices.Contains(operators[c.operator], order) {
		return nil
	}
	return fmt.Errorf("%w %s, but at %v %s is %v",
		errExpected, strings.Join(c.words, " "), s.now.Round(time.Millisecond), strings.Join(c.words[:c.asked], " "), got)
}

// key makes the spellings of a name equal.
func key(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func (s *Session) expect(a args) error { return s.held(s.test(a["condition"].(*condition))) }

func (s *Session) expectFailure(a args) error {
	c := a["command"].(call)
	err := s.call(c)
	switch {
	case err == nil:
		return fmt.Errorf("%w a failure, but %s succeeded", errExpected, c.name)
	case errors.Is(err, ErrQuit) || s.ctx.Err() != nil || s.broken != nil:
		return err
	}
	s.answer("failed as expected: " + err.Error())
	return s.held(nil)
}

// held counts an expectation that has no error.
func (s *Session) held(err error) error {
	if err == nil {
		s.Held++
	}
	return err
}

func (s *Session) waitUntil(a args) error {
	const patience = 10 * time.Minute
	c, start := a["condition"].(*condition), s.now
	s.meter.restart()
	for {
		if s.test(c) == nil {
			return nil
		} else if s.now-start >= patience {
			return fmt.Errorf("gave up after 10 minutes of waiting until %s", strings.Join(c.words, " "))
		}
		if err := s.pass(tick); err != nil {
			return err
		}
	}
}
