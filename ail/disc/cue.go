package disc

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	errNotSheet  = errors.New("not a cue sheet: it has no FILE and TRACK lines")
	errLostTrack = errors.New("the track has already started: a TRACK line is missing")
	errDisorder  = errors.New("it does not lie after the previous INDEX of this FILE")
)

var (
	quotedFile = regexp.MustCompile(`^(?:"(.*)"|“(.*)”|'(.*)')[\s\pZ]*(\w*)`)
	fileKinds  = []string{"BINARY", "MOTOROLA", "WAVE", "WAV", "MP3", "AIFF", "OGG", "VORBIS", "FLAC", "OPUS"}
	trackMode  = regexp.MustCompile(`^(AUDIO(/\d+)?|CDG|(MODE[12]|CDI)(\W?\w+)?)$`)
	indexTime  = regexp.MustCompile(`^\d{1,3}:\d{1,2}:\d{1,2}$`)
)

// parseCue reads a cue sheet. A bad line costs only the tracks whose start or end it puts in doubt. They
// stay in the sheet with their fault, because the number of tracks tells which music the others hold.
func parseCue(text string) (*sheet, error) {
	var p cueParser
	for i, line := range strings.Split(text, "\n") {
		switch err := p.line(strings.TrimSpace(line)); {
		case errors.Is(err, ErrTooLarge):
			return nil, lineError(i, line, err)
		case errors.Is(err, errDisorder): // Any of the file's indexes may be the wrong one.
			p.at.file.fault = cmp.Or(p.at.file.fault, lineError(i, line, err))
			p.current().fault = p.at.file.fault
		case errors.Is(err, errLostTrack), err != nil && p.current().fault == nil:
			p.current().fault = lineError(i, line, err)
		}
	}
	if len(p.tracks) == 0 {
		return nil, errNotSheet
	}
	if p.fileIsNew {
		p.addTrack(0, "")
		p.current().fault = errors.New("the last FILE has no TRACK line")
	}
	for i := range p.tracks {
		track := &p.tracks[i]
		if track.start.file == nil { // Then nothing tells where the previous track ends, either.
			previous := &p.tracks[i-1]
			track.start = previous.start
			track.fault = cmp.Or(track.fault, fmt.Errorf("track %d has no INDEX 01, no INDEX 00 and no FILE of its own", track.number))
			previous.fault = cmp.Or(previous.fault, track.fault)
		}
		track.first = cmp.Or(track.first, track.start)
		track.fault = cmp.Or(track.fault, track.start.file.fault)
	}
	// If the last track may really be two, the disc could be taken for another release.
	if fault := p.current().fault; errors.Is(fault, errLostTrack) || !slices.ContainsFunc(p.tracks, func(t sheetTrack) bool { return t.fault == nil }) {
		return nil, fault
	}
	return &p.sheet, nil
}

type cueParser struct {
	sheet
	at        position // the current FILE, and the last index in it
	fileIsNew bool     // whether no TRACK or INDEX has followed the current FILE yet
	lastIndex int      // the number of the current track's last INDEX, or -1
}

func (p *cueParser) current() *sheetTrack { return &p.tracks[len(p.tracks)-1] }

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
	case p.at.file != nil && p.at.file.written == file.written:
		return nil // Some tools repeat the FILE for every track.
	case len(p.files) == MaxTracks:
		return fmt.Errorf("%w: more than %d files", ErrTooLarge, MaxTracks)
	}
	p.files = append(p.files, file)
	p.at, p.fileIsNew = position{file: file}, true
	return nil
}

func (p *cueParser) track(rest string) (err error) {
	if p.at.file == nil {
		err = cmp.Or(p.file(""), errors.New("a TRACK before any FILE"))
	}
	word, rest := cutWord(rest)
	mode, _ := cutWord(strings.ToUpper(rest))
	number, _ := strconv.Atoi(word)
	switch n := len(p.tracks); {
	case n > 0 && number == p.current().number && p.lastIndex < 0 && !p.fileIsNew:
		return nil // The line is there twice.
	case n > 1 && number <= p.current().number && number > p.tracks[n-2].number+1: // It is the previous number that is too high.
		p.current().number, p.current().fault = number-1, fmt.Errorf("track %d has the number %d", number-1, p.current().number)
	}
	p.addTrack(number, mode)
	switch track := p.current(); {
	case track.number > MaxTracks:
		return fmt.Errorf("%w: tracks are numbered from 1 to %d", ErrTooLarge, MaxTracks)
	case track.number != number:
		return fmt.Errorf("track numbers must go up, from 1 to %d", MaxTracks)
	case track.mode != mode:
		return errors.New("expected a mode such as AUDIO or MODE1/2352")
	}
	return err
}

// addTrack starts a track. In place of an impossible number or mode, it takes what the game's discs have there.
func (p *cueParser) addTrack(number int, mode string) {
	next := 1
	if len(p.tracks) > 0 {
		next += p.current().number
	}
	if number < next || number > MaxTracks {
		number = next
	}
	track := sheetTrack{number: number, mode: mode}
	if !trackMode.MatchString(mode) {
		track.mode = audioMode
		if number == 1 {
			track.mode = "MODE1/2352"
		}
	}
	if p.fileIsNew {
		track.start = p.at // An INDEX, if there is one, replaces this.
	}
	p.tracks = append(p.tracks, track)
	p.fileIsNew, p.lastIndex = false, -1
}

func (p *cueParser) index(rest string) error {
	// Only the gap before a track may lie in an earlier FILE than its music.
	if p.fileIsNew && (len(p.tracks) == 0 || p.current().start.file != nil && p.lastIndex != 0) {
		p.addTrack(0, "")
		_ = p.index(rest) // The track is lost, whatever else is wrong with the line.
		return errors.New("this FILE has no TRACK line")
	}
	word, rest := cutWord(rest)
	stamp, _ := cutWord(rest)
	number, err := strconv.Atoi(word)
	sector, ok := parseTime(stamp)
	standsStill := sector == p.at.sector && !p.fileIsNew
	switch {
	case len(p.tracks) == 0:
		return nil // This is some other kind of file.
	case err != nil || number < 0 || !ok:
		return errors.New("expected INDEX nn mm:ss:ff, with ss below 60 and ff below 75")
	case number == p.lastIndex && standsStill:
		return nil // The line is there twice.
	case number <= min(p.lastIndex, 1):
		return errLostTrack
	case sector < p.at.sector || standsStill && p.current().start.file == nil:
		return errDisorder
	}
	p.at.sector, p.fileIsNew, p.lastIndex = sector, false, number
	if track := p.current(); number <= 1 { // Later indexes only mark places within the track.
		track.first, track.start = cmp.Or(track.first, p.at), p.at
	}
	return nil
}

// parseTime turns mm:ss:ff into sectors.
func parseTime(stamp string) (sector int64, ok bool) {
	var minutes, seconds, sectors int64
	_, _ = fmt.Sscanf(stamp, "%d:%d:%d", &minutes, &seconds, &sectors) // It cannot fail if the pattern matches.
	return (minutes*60+seconds)*sectorsPerSecond + sectors, indexTime.MatchString(stamp) && seconds < 60 && sectors < sectorsPerSecond
}
