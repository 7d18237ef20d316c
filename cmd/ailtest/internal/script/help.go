package script

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

func (s *Session) help(a args) error {
	topic := strings.ToLower(a.text("topic"))
	if topic == "subjects" {
		var t text.Table
		for _, e := range subjects {
			t.Add(e.usage(), e.answer.label, e.help)
		}
		s.printTable(t)
		return nil
	}
	const column = 42
	found := false
	for _, e := range commands {
		if usage := e.usage(); strings.HasPrefix(e.name, topic) {
			if found = true; len(usage) >= column {
				s.options.Print(usage)
				usage = ""
			}
			s.printf("%-*s%s", column, usage, e.help)
		}
	}
	if !found {
		return commands.unknown(strings.Fields(topic))
	}
	if topic == "" {
		var t text.Table
		t.Add("")
		t.Add("[name VALUE]", "optional: give the values in order, or by name in any order")
		t.Add("SOUND", "a file, a number in SAMPLES.HQR, dialogue such as EN_000:5, or one of")
		t.Add("", strings.Join(source.Builtins(), " "))
		t.Add("MUSIC", "the engine's number from 0, a name such as TADPCM1, or a SOUND")
		t.Add("SAMPLE", "a user number, a handle, last, dialogue, or a SOUND that was played")
		t.Add("TIME", "such as 200ms, 1.5s or 2m")
		t.Add("CONDITION", "SUBJECT [not < <= > >=] VALUE, such as voices >= 3: see help subjects")
		s.printTable(t)
	}
	return nil
}

// suggest returns what may follow words, and whether a file's name may.
func (t table) suggest(words []string) (choices []string, files bool) {
	choices = t.next(words)
	e, words := t.match(words)
	if e == nil {
		return choices, false
	}
	for c := (call{e, args{}}); ; {
		p, value := c.nextParam(words)
		switch {
		case p == nil && e.answer != nil:
			return append(choices, e.answer.choices...), false
		case p == nil:
			return choices, false
		case p.kind.suggest != nil:
			more, files := p.kind.suggest(value)
			return append(choices, more...), files
		case len(words) == 0 && p.optional:
			for _, p := range e.params {
				if !c.args.has(p.name) {
					choices = append(choices, p.name)
				}
			}
			return choices, false
		case len(value) == 0:
			return append(choices, p.kind.choices...), p.kind.files
		}
		c.args[p.name], words = value[0], value[1:]
	}
}

func suggestTopic(words []string) ([]string, bool) {
	return append(commands.next(words), pick(len(words) == 0, []string{"subjects"}, nil)...), false
}

// Complete extends the last word of a line as far as all its completions agree, and returns those.
func (s *Session) Complete(line string) (longer string, completions []string) {
	start := strings.LastIndexAny(line, " \t") + 1
	if strings.Count(line, `"`)%2 == 1 {
		start = strings.LastIndex(line, `"`)
	}
	words, err := split(line[:start])
	if err != nil {
		return line, nil
	}
	partial, quoted := strings.CutPrefix(line[start:], `"`)
	choices, files := commands.suggest(words)
	if files {
		choices = append(choices, s.filesBeside(partial)...)
	}
	for _, choice := range choices {
		if strings.HasPrefix(key(choice), key(partial)) && choice == text.Printable(choice) && !slices.Contains(completions, choice) {
			completions = append(completions, choice)
		}
	}
	if completions == nil {
		return line, nil
	}
	common := []rune(completions[0])
	for _, choice := range completions {
		for !strings.HasPrefix(key(choice), key(string(common))) {
			common = common[:len(common)-1]
		}
	}
	word := string(common)
	quote := pick(quoted || strings.Contains(word, " "), `"`, "")
	if len(completions) == 1 && !strings.HasSuffix(word, "/") {
		return fmt.Sprint(line[:start], quote, word, quote, " "), completions
	}
	return line[:start] + quote + word, completions
}

// filesBeside lists the folder of a partly typed path.
func (s *Session) filesBeside(partial string) (names []string) {
	dir := partial[:strings.LastIndexAny(partial, `/\`)+1]
	entries, _ := os.ReadDir(s.library.Path(dir))
	for _, entry := range entries {
		names = append(names, dir+entry.Name()+pick(entry.IsDir(), "/", ""))
	}
	return names
}
