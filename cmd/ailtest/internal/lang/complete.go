package lang

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// Complete extends the last word of a line as far as all its completions agree, and also returns
// those completions. Where a file's name may stand, readDir lists the folder that has been typed so far.
func (t Table) Complete(line string, readDir func(dir string) []fs.DirEntry) (longer string, completions []string) {
	start := strings.LastIndexAny(line, " \t") + 1
	if inQuotes := strings.Count(line, `"`)%2 == 1; inQuotes {
		start = strings.LastIndex(line, `"`)
	}
	words, err := split(line[:start])
	if err != nil {
		return line, nil
	}
	partial, quoted := strings.CutPrefix(line[start:], `"`)
	choices, files := t.suggest(words)
	if files {
		dir := partial[:strings.LastIndexAny(partial, `/\`)+1]
		for _, entry := range readDir(dir) {
			name := dir + entry.Name()
			if entry.IsDir() {
				name += "/"
			}
			choices = append(choices, name)
		}
	}
	for _, choice := range choices {
		if hasPrefixFold(choice, partial) && choice == text.Printable(choice) && !slices.Contains(completions, choice) {
			completions = append(completions, choice)
		}
	}
	if completions == nil {
		return line, nil
	}

	common := []rune(completions[0])
	for slices.ContainsFunc(completions, func(word string) bool { return !hasPrefixFold(word, string(common)) }) {
		common = common[:len(common)-1]
	}
	word, quote := string(common), ""
	if quoted || strings.Contains(word, " ") {
		quote = `"`
	}
	longer = line[:start] + quote + word
	if len(completions) == 1 && !strings.HasSuffix(word, "/") {
		longer += quote + " "
	}
	return longer, completions
}

func hasPrefixFold(word, prefix string) bool { return strings.HasPrefix(Fold(word), Fold(prefix)) }

// suggest returns the words that may follow the given ones, and whether a file's name may.
func (t Table) suggest(words []string) (choices []string, files bool) {
	choices = t.Next(words)
	entry, rest := t.Match(words)
	if entry == nil {
		return choices, false
	}
	c := Call{entry, Args{}}
	for {
		p, valueWords := c.nextParam(rest)
		switch {
		case p == nil && entry.Answer != nil:
			return append(choices, entry.Answer.Choices...), false
		case p == nil:
			return choices, false
		case p.Kind.Suggest != nil:
			more, files := p.Kind.Suggest(valueWords)
			return append(choices, more...), files
		case len(rest) == 0 && p.optional:
			for _, p := range entry.Params {
				if !c.Args.Has(p.Name) {
					choices = append(choices, p.Name)
				}
			}
			return choices, false
		case len(valueWords) == 0:
			return append(choices, p.Kind.Choices...), p.Kind.Files
		}
		c.Args[p.Name], rest = valueWords[0], valueWords[1:]
	}
}
