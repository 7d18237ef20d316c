package lang

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read parses a script as it is read, and yields each step as soon as its last line has ended. The text is UTF-8,
// unless a byte-order mark says otherwise. Each error gives the name and the line's number.
func Read(commands Table, name string, r io.Reader) Steps {
	return func(yield func(*Step, error) bool) {
		lines := lineReader{Reader: bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))}
		p := Parser{Commands: commands}
		for atEnd := false; !atEnd; {
			if !p.InRepeat() {
				lines.size = 0
			}
			line, err := lines.next()
			bare := &Step{Place: name + ":" + strconv.Itoa(lines.number)}
			if atEnd = errors.Is(err, io.EOF); atEnd {
				bare.UnendedLine, err = line, nil
			}
			if strings.ContainsRune(line, 0) {
				err = errors.New("this is not a script: save it as text, in UTF-8")
			}
			if err != nil {
				yield(bare, bare.Locate(err))
				return
			}
			step, err := p.Line(bare.Place, line)
			if step != nil {
				step.UnendedLine = bare.UnendedLine
			}
			if (step != nil || err != nil) && !yield(cmp.Or(step, bare), err) {
				return
			}
		}
		if p.InRepeat() {
			yield(&Step{}, p.innermost().Locate(errors.New("this repeat has no end")))
		}
	}
}

// A lineReader cuts text at LF, CR, CRLF and CRCRLF, which is what CRLF becomes when it is converted twice.
// It never looks ahead, since the next byte from a pipe may be long in coming.
type lineReader struct {
	*bufio.Reader
	number  int // the number of the last line
	size    int // the bytes that count towards MaxSize
	returns int // how many CRs have just been read in a row
}

// next returns the next line. The last one has no line end, and comes with io.EOF.
func (r *lineReader) next() (string, error) {
	r.number++
	for line := make([]byte, 0, 256); r.size < MaxSize; r.size++ {
		b, err := r.ReadByte()
		returns := r.returns
		r.returns = 0
		switch {
		case b == '\n' && returns > 0: // The CR has ended the line already, and a second CR was counted as a line.
			r.number -= min(returns-1, 1)
		case b == '\r':
			r.returns = returns + 1
			return string(line), nil
		case b == '\n' || err != nil:
			return string(line), err
		default:
			line = append(line, b)
		}
	}
	return "", fmt.Errorf("this line, or the repeat that it is in, is over the limit of %d MiB", MaxSize>>20)
}
