package lang

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// run runs a script in a language with one command, and returns what that command was given each time.
func run(text string) (calls []string, err error) {
	number := Numbers(-1000, 1000)
	commands := Table{Repeat, End, {
		Name:   "move to",
		Params: []Param{{Name: "x", Kind: number}, Param{Name: "y", Kind: number}.Or(int64(0)), Param{Name: "how", Kind: OneOf("fast", "slow")}.Or(nil)},
		Run: func(a Args) error {
			calls = append(calls, fmt.Sprint(a.Int("x"), a.Int("y"), a["how"]))
			return nil
		},
	}}
	var script []*Step
	for step, stepErr := range Read(commands, "t", iotest.OneByteReader(strings.NewReader(text))) {
		script, err = append(script, step), errors.Join(err, stepErr)
	}
	if err != nil {
		return nil, err
	}
	in := Interpreter{Random: rand.New(rand.NewPCG(1, 2))}
	for _, step := range script {
		err = errors.Join(err, in.Walk(step, func(step *Step) error { return in.Run(step.Call) }))
	}
	return calls, err
}

func TestArgumentsAndRepeats(t *testing.T) {
	for text, want := range map[string]string{
		"move to 1":                         "1 0 <nil>",
		"MOVE To 0x10 -2 FAST # comment":    "16 -2fast",
		"move to 1 how slow y=3":            "1 3slow",
		"repeat 3\nmove to 0..10 4..0\nend": "0 4 <nil>,5 2 <nil>,10 0 <nil>",
		"repeat 0\nmove to 1\nend":          "",
		"repeat 2\nrepeat 1..2\nmove to 7..8\nend\nmove to 1..2\nend": "7 0 <nil>,1 0 <nil>,7 0 <nil>,8 0 <nil>,2 0 <nil>",
	} {
		if calls, err := run(text); err != nil || strings.Join(calls, ",") != want {
			t.Errorf("%q gives %q, %v, want %q", text, calls, err, want)
		}
	}
}

func TestRandomDrawsCoverTheirRange(t *testing.T) {
	calls, err := run("repeat 100\nmove to 3~1\nend")
	slices.Sort(calls)
	if got := strings.Join(slices.Compact(calls), ","); err != nil || got != "1 0 <nil>,2 0 <nil>,3 0 <nil>" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		`a "b c":2 d#e #f`:  {"a", "b c:2", "d#e"},
		`C:\it's “x y” '"'`: {`C:\it's`, "x y", `"`},
		"\uFEFF\t\x1a":      nil,
	} {
		if got, err := split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v, want %q", line, got, err, want)
		}
	}
}

func TestConditions(t *testing.T) {
	kind := Conditions(Table{{Name: "voices", Answer: Count, Get: func(Args) any { return int64(3) }}})
	for text, want := range map[string]bool{"voices 3": true, "voices not 3": false, "voices < 3": false, "voices <= 3": true, "voices > 0x2": true} {
		c, err := kind.ParseRest(strings.Fields(text))
		if err != nil {
			t.Fatal(err)
		}
		if got, holds := c.(*Condition).Test(); got != int64(3) || holds != want {
			t.Errorf("%s gives %v, %v", text, got, holds)
		}
	}
}

func TestLongLinesAndLongRunsOfLineEnds(t *testing.T) {
	const size = 1 << 20
	_, err := run(strings.Repeat("#", size) + "\r\r\n" + strings.Repeat("\r", size/8) + "move to 1\r\n\nwrong")
	if want := fmt.Sprintf("t:%d: ", size/8+4); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want an error at %s", err, want)
	}
}
