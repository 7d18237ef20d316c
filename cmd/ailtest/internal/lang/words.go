package lang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// closingQuotes has the closing mark for each opening one. Word processors turn straight quotes into curly ones.
var closingQuotes = map[rune]string{'"': `"`, '\'': `'`, '“': `”`, '‘': `’`}

// split cuts a line into words. Quotes and # count only at the start of a word, and a
// backslash is an ordinary character, so that paths need no escapes.
func split(line string) (words []string, err error) {
	line += " " // Now a blank follows every word.
	for {
		line = strings.TrimLeftFunc(line, isBlank)
		first, size := utf8.DecodeRuneInString(line)
		if line == "" || first == '#' {
			return words, nil
		}
		var quoted string
		if closer, ok := closingQuotes[first]; ok {
			inside, after, closed := strings.Cut(line[size:], closer)
			if !closed {
				return nil, fmt.Errorf("the quote before %s is not closed", strings.TrimSpace(inside))
			}
			quoted, line = inside, after
		}
		// A word may go on after its closing quote, as in "my disc.cue":2.
		end := strings.IndexFunc(line, isBlank)
		words, line = append(words, quoted+line[:end]), line[end:]
	}
}

// isBlank reports whether a character separates words. Invisible characters do, such as a
// byte-order mark where two files were joined, or the end-of-file mark of DOS.
func isBlank(r rune) bool {
	// Nearly every character of a long recording is printable ASCII, which the first test rules out quickly.
	return (r < '!' || r > '~') && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0x1A)
}

// Fold returns the form in which names are compared: lower case, with forward slashes.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }
