package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/goail/goail/internal/files"
)

const (
	settingsName    = "goail.cfg"
	maxSettingsSize = 64 << 10
)

// comment matches the end of a line such as "Record: off ; for now", which would otherwise name a folder to record in.
var comment = regexp.MustCompile(`\s[;#](\s[^"]*)?$`)

// loadFile applies the goail.cfg in a folder, or writes one if there is none. It also writes the licence notices there.
func (s *settings) loadFile(folder string) (problems []problem) {
	path := filepath.Join(folder, settingsName)
	// The game plays the same in a folder that cannot be written to, so failing to write is not a fault.
	_ = writeNotices(folder)
	data, err := readSmallFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		_ = os.WriteFile(path, []byte(newFileText()), 0o666)
	} else if err != nil {
		return []problem{{"file", path, err}}
	}
	s.base = folder
	return s.readLines(data)
}

// readSmallFile returns the text of a file as UTF-8, going by its byte-order mark if it has one.
func readSmallFile(path string) (string, error) {
	file, err := files.New(nil).OpenFile(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if file.Size() > maxSettingsSize {
		return "", fmt.Errorf("it is larger than %d KiB", maxSettingsSize>>10)
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	return string(text), err
}

// readLines applies the text of a goail.cfg. Of two lines with the same key, the later one wins.
func (s *settings) readLines(text string) (problems []problem) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" && line[0] != ';' && line[0] != '#' {
			if err := s.readLine(line); err != nil {
				problems = append(problems, problem{settingsName, line, err})
			}
		}
	}
	return problems
}

func (s *settings) readLine(line string) error {
	end := strings.IndexAny(line, ":=")
	if end <= 0 {
		return errors.New("want Key: value")
	}
	var keys []string
	for _, o := range options {
		if strings.EqualFold(o.key, strings.TrimSpace(line[:end])) {
			return o.set(s, cmp.Or(unquote(comment.ReplaceAllString(line[end+1:], "")), o.preset))
		}
		keys = append(keys, o.key)
	}
	return fmt.Errorf("want one of the keys %s", strings.TrimSpace(strings.Join(keys, " ")))
}

// newFileText returns a goail.cfg that explains every key, and sets none.
func newFileText() string {
	text := "; The settings of goail, the game's sound system.\n" +
		"; The licence notices of the software in it are in " + noticesName + ", beside this file.\n" +
		"; To change a setting, remove the ; in front of its name, edit the value, and start the game again.\n"
	for _, o := range options {
		if o.key != "" {
			text += fmt.Sprintf("\n; %s\n;%s: %s\n", o.help, o.key, o.preset)
		}
	}
	return text
}
