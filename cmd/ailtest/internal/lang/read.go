package lang

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Read parses a script as it is read. Each error gives the name and the line's number.
func Read(commands Table, name string, r io.Reader) Steps {
	return func(yield func(*Step, error) bool) {
		lines := bufio.NewScanner(Decode(r))
		lines.Buffer(make([]byte, 64<<10), MaxSize)
		lines.Split(newLineSplitter())
		p := Parser{Commands: commands}
		repeatSize := 0 // the bytes of the repeat that is open
		for n := 1; lines.Scan(); n++ {
			line, place := lines.Text(), name+":"+strconv.Itoa(n)
			unended := ""
			if !strings.HasSuffix(line, "\n") && !strings.HasSuffix(line, "\r") {
				unended = line
			}
			if strings.ContainsRune(line, 0) {
				yield(&Step{Place: place, UnendedLine: unended}, fmt.Errorf("%s is not a script: save it as text, in UTF-8", name))
				return
			}
			step, err := p.Line(place, line)
			repeatSize += len(line)
			if !p.InRepeat() {
				repeatSize = 0
			} else if repeatSize > MaxSize {
				yield(&Step{}, fmt.Errorf("%s: this repeat is over the limit of %d MiB", place, MaxSize>>20))
				return
			}
			if err != nil {
				step = &Step{Place: place}
			}
			if step == nil {
				continue
			}
			step.UnendedLine = unended
			if !yield(step, err) {
				return
			}
		}

		err := lines.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("%s has a line that is over the limit of %d MiB", name, MaxSize>>20)
		} else if err == nil {
			err = p.Finish()
		}
		if err != nil {
			yield(&Step{}, err)
		}
	}
}

// lineEnds are the ways to end a line, the longest first. The first is what a CRLF file becomes when it is converted twice.
var lineEnds = []string{"\r\r\n", "\r\n", "\r", "\n"}

// newLineSplitter returns a function that cuts text into lines, each with its line end.
func newLineSplitter() bufio.SplitFunc {
	// A long line arrives in many small reads. Searching all of it after each one would take quadratic time.
	searched := 0
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if i := bytes.IndexAny(data[searched:], "\r\n"); i >= 0 {
			searched += i
		} else {
			searched = len(data)
		}
		rest := data[searched:]
		if len(data) == 0 || !atEOF && len(rest) < len(lineEnds[0]) {
			return 0, nil, nil // More must be read to tell where the line ends.
		}
		advance, searched = searched, 0
		for _, end := range lineEnds {
			if bytes.HasPrefix(rest, []byte(end)) {
				advance += len(end)
				break
			}
		}
		return advance, data[:advance], nil
	}
}
