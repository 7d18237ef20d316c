package disc

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errNotSheet = errors.New("not a cue sheet: it has no FILE and TRACK lines")

// cueFile is a FILE of a cue sheet.
type cueFile struct {
	written string // the path as the sheet has it
	kind    string // in upper case; "" if the sheet gives none

	path    string // where it was found
	missing error  // or why it was not
}

// base is the file's name without the folders of the machine that ripped it.
func (f *cueFile) base() string {
	name := f.written
	if len(name) > 2 && name[1] == ':' {
		name = name[2:]
	}
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// position is a sector, counted within a FILE.
type position struct {
	file   *cueFile
	sector int64
}

// cueTrack is a TRACK of a cue sheet. Its two positions may lie in different
// files, when the gap before it was appended to the previous track's.
type cueTrack struct {
	number int
	mode   string
	first  position // its first index
	start  position // INDEX 01
}

// cueSheet is a parsed cue sheet. It has at least one track, every track has a
// start, and within a file no index comes before the previous one.
type cueSheet struct {
	path   string
	files  []*cueFile
	tracks []cueTrack
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\n", "\x1a", "\n") // old tools pad with NUL and ^Z

	quotedFile = regexp.MustCompile(`^(?:"(.*)"|“(.*)”|'(.*)')[\s\pZ]*(\w*)`)
	fileKinds  = []string{"BINARY", "MOTOROLA", "WAVE", "WAV", "MP3", "AIFF", "OGG", "VORBIS", "FLAC", "OPUS"}
	trackMode  = regexp.MustCompile(`^(AUDIO|CDG|(MODE[12]|CDI)(\W?\w+)?)$`)
	indexTime  = regexp.MustCompile(`^(\d{1,3}):(\d{1,2}):(\d{1,2})$`)
)

// parseCue reads a cue sheet. One bad line refuses the whole sheet, because a
// track's meaning and its end depend on the tracks around it.
func parseCue(data []byte) (*cueSheet, error) {
	text, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var p cueParser
	number := 0
	for line := range strings.Lines(lineEnds.Replace(string(text))) {
		number++
		line = strings.TrimSpace(line)
		if err := p.line(line); err != nil {
			return nil, fmt.Errorf("line %d, %.80q: %w", number, line, err)
		}
	}
	if len(p.tracks) == 0 {
		return nil, errNotSheet
	}
	for _, track := range p.tracks {
		if track.start.file == nil {
			return nil, fmt.Errorf("track %d has no INDEX 01", track.number)
		}
	}
	return &p.cueSheet, nil
}

type cueParser struct {
	cueSheet
	at position // the current FILE, and the last index in it
}

func (p *cueParser) line(line string) error {
	command, rest := cutWord(line)
	switch strings.ToUpper(command) {
	case "FILE":
		return p.file(rest)
	case "TRACK":
		return p.track(rest)
	case "INDEX":
		return p.index(rest)
	}
	// The rest is about titles and flags, or, as PREGAP is, about silence that no file holds.
	return nil
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func (p *cueParser) file(rest string) error {
	file := &cueFile{written: rest}
	if m := quotedFile.FindStringSubmatch(rest); m != nil {
		file.written, file.kind = m[1]+m[2]+m[3], strings.ToUpper(m[4])
	} else if words := strings.Fields(rest); len(words) > 1 {
		if last := words[len(words)-1]; slices.Contains(fileKinds, strings.ToUpper(last)) {
			file.written, file.kind = strings.TrimSuffix(rest, last), strings.ToUpper(last)
		}
	}
	file.written = strings.Trim(strings.TrimSpace(file.written), `"`)
	switch {
	case file.base() == "":
		return errors.New("no file name")
	case p.at.file != nil && p.at.file.written == file.written:
		return nil // some tools repeat the FILE for every track
	case len(p.files) == MaxTracks:
		return fmt.Errorf("%w: more than %d files", ErrTooLarge, MaxTracks)
	}
	p.files = append(p.files, file)
	p.at = position{file: file}
	return nil
}

func (p *cueParser) track(rest string) error {
	word, rest := cutWord(rest)
	mode, _ := cutWord(strings.ToUpper(rest))
	number, err := strconv.Atoi(word)
	switch {
	case p.at.file == nil:
		return errors.New("a TRACK before any FILE")
	case err != nil || number < 1:
		return fmt.Errorf("tracks are numbered from 1 to %d", MaxTracks)
	case number > MaxTracks:
		return fmt.Errorf("%w: tracks are numbered from 1 to %d", ErrTooLarge, MaxTracks)
	case len(p.tracks) > 0 && number <= p.tracks[len(p.tracks)-1].number:
		return errors.New("track numbers must go up")
	case !trackMode.MatchString(mode):
		return errors.New("expected a mode such as AUDIO or MODE1/2352")
	}
	p.tracks = append(p.tracks, cueTrack{number: number, mode: mode})
	return nil
}

func (p *cueParser) index(rest string) error {
	if len(p.tracks) == 0 {
		return errors.New("an INDEX before any TRACK")
	}
	word, rest := cutWord(rest)
	stamp, _ := cutWord(rest)
	number, err := strconv.ParseUint(word, 10, 8)
	sector, ok := parseTime(stamp)
	track := &p.tracks[len(p.tracks)-1]
	switch {
	case err != nil || !ok:
		return errors.New("expected INDEX nn mm:ss:ff, with ss below 60 and ff below 75")
	case sector < p.at.sector:
		return errors.New("it lies before the previous INDEX of this FILE")
	case number <= 1 && track.start.file != nil:
		return fmt.Errorf("track %d has already started: a TRACK line is missing", track.number)
	}
	p.at.sector = sector
	if track.first.file == nil {
		track.first = p.at
	}
	if number == 1 {
		track.start = p.at
	}
	return nil
}

// parseTime turns mm:ss:ff into sectors.
func parseTime(stamp string) (sector int64, ok bool) {
	m := indexTime.FindStringSubmatch(stamp)
	if m == nil {
		return 0, false
	}
	var part [3]int64
	for i := range part {
		part[i], _ = strconv.ParseInt(m[i+1], 10, 64) // the pattern admits only a few digits
	}
	return (part[0]*60+part[1])*sectorsPerSec + part[2], part[1] < 60 && part[2] < sectorsPerSec
}
