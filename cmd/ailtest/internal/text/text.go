// Package text formats names, durations and tables for a terminal.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Printable escapes the control characters in s, including line breaks, and any bytes that are not
// UTF-8. A terminal then shows all of s, and obeys none of it.
func Printable(s string) string {
	quoted := strconv.QuoteToGraphic(s)
	return unescapeGraphic.Replace(quoted[1 : len(quoted)-1])
}

// unescapeGraphic restores the two characters that a Go string escapes although a terminal shows them.
var unescapeGraphic = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

// Clock formats a duration as minutes, seconds and hundredths: 3:07.25.
func Clock(d time.Duration) string {
	d = d.Round(10 * time.Millisecond)
	return fmt.Sprintf("%d:%05.2f", d/time.Minute, (d % time.Minute).Seconds())
}

// Count returns a number and a noun, such as "1 frame" or "2 frames". The plural just adds an s.
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// A Table is rows of cells.
type Table [][]string

// Add appends a row.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Printable(fmt.Sprint(cell))
	}
	*t = append(*t, row)
}

// Lines returns the rows with their columns aligned. The last cell of a row does not widen its
// column, so it may be a long sentence.
func (t Table) Lines() []string {
	widths := map[int]int{}
	for _, row := range t {
		for i := range len(row) - 1 {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	lines := make([]string, len(t))
	for n, row := range t {
		for i, cell := range row {
			lines[n] += fmt.Sprintf("%-*s  ", widths[i], cell)
		}
		lines[n] = strings.TrimRight(lines[n], " ")
	}
	return lines
}
