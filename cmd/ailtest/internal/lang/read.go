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
		lines.Split(scanLines)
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

// scanLines cuts text into lines, each with its line end. That is a line feed with any number of
// carriage returns before it, or a carriage return alone.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	}
	afterReturns := bytes.TrimLeft(data[end:], "\r")
	switch {
	case len(afterReturns) == 0 && !atEOF:
		return 0, nil, nil // A line feed may still follow.
	case bytes.HasPrefix(afterReturns, []byte("\n")):
		end = len(data) - len(afterReturns)
	}
	return end + 1, data[:end+1], nil
}
