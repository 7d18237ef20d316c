package disc

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var errNotSheet = errors.New("not a cue sheet: it has no FILE and TRACK lines")

var (
	quotedFile = regexp.MustCompile(`^(?:"(.*)"|“(.*)”|'(.*)')[\s\pZ]*(\w*)`)
	fileKinds  = []string{"BINARY", "MOTOROLA", "WAVE", "WAV", "MP3", "AIFF", "OGG", "VORBIS", "FLAC", "OPUS"}
	trackMode  = regexp.MustCompile(`^(AUDIO(/\d+)?|CDG|(MODE[12]|CDI)(\W?\w+)?)$`)
	indexTime  = regexp.MustCompile(`^(\d{1,3}):(\d{1,2}):(\d{1,2})$`)
)

// parseCue reads a cue sheet. One bad line refuses the whole sheet, because
// which music a track holds, and where it ends, depend on the tracks around it.
func parseCue(text string) (*sheet, error) {
	var p cueParser
	if err := eachLine(text, p.line); err != nil {
		return nil, err
	}
	if len(p.tracks) == 0 {
		return nil, errNotSheet
	}
	for i := range p.tracks {
		track := &p.tracks[i]
		if track.start.file == nil {
			return nil, fmt.Errorf("track %d has no INDEX 01, no INDEX 00 and no FILE of its own", track.number)
		}
		if track.first.file == nil {
			track.first = track.start
		}
	}
	return &p.sheet, nil
}

type cueParser struct {
	sheet
	at         position // the current FILE, and the last index in it
	fileIsNew  bool     // whether no TRACK or INDEX has followed the current FILE yet
	sawIndex01 bool     // of the current track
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
	// Other commands give titles and flags. PREGAP and POSTGAP ask for silence that
	// is not in any file, so they move no track.
	return nil
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func (p *cueParser) file(rest string) error {
	file := &sheetFile{written: rest}
	if m := quotedFile.FindStringSubmatch(rest); m != nil {
		file.written, file.kind = m[1]+m[2]+m[3], strings.ToUpper(m[4])
	} else if words := strings.Fields(rest); len(words) > 1 {
		if last := words[len(words)-1]; slices.Contains(fileKinds, strings.ToUpper(last)) {
			file.written, file.kind = strings.TrimSuffix(rest, last), strings.ToUpper(last)
		}
	}
	file.written = strings.Trim(strings.TrimSpace(file.written), `"`)
	switch {
	case file.base() == "" || file.base() == ".":
		return errors.New("no file name")
	case p.at.file != nil && p.at.file.written == file.written:
		return nil // Some tools repeat the FILE for every track.
	case len(p.files) == MaxTracks:
		return fmt.Errorf("%w: more than %d files", ErrTooLarge, MaxTracks)
	}
	p.files = append(p.files, file)
	p.at, p.fileIsNew = position{file: file}, true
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
	track := sheetTrack{number: number, mode: mode}
	if p.fileIsNew {
		track.start = p.at // An INDEX, if there is one, replaces this.
	}
	p.tracks = append(p.tracks, track)
	p.fileIsNew, p.sawIndex01 = false, false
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
	case number <= 1 && p.sawIndex01, number == 0 && track.first.file != nil:
		return fmt.Errorf("track %d has already started: a TRACK line is missing", track.number)
	}
	p.at.sector, p.fileIsNew = sector, false
	if number > 1 {
		return nil // Later indexes only mark places within the track.
	}
	if track.first.file == nil {
		track.first = p.at
	}
	track.start, p.sawIndex01 = p.at, number == 1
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
		part[i], _ = strconv.ParseInt(m[i+1], 10, 64) // It cannot fail, since the pattern allows only a few digits.
	}
	return (part[0]*60+part[1])*sectorsPerSecond + part[2], part[1] < 60 && part[2] < sectorsPerSecond
}
