// Package text formats names, durations and counts for a terminal.
package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"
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
