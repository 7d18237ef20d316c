package disc

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	leadOutPoint = 0xA2 // the entry of the table of contents that marks the end of the tracks
	controlData  = 4    // the bit of Control that marks a data track

	// maxSections leaves room for 99 tracks in several sessions.
	maxSections = 1000
)

var sectionHeader = regexp.MustCompile(`^\[([a-z]*)(\d*)\]`)

// cloneSection is a section of a CloneCD control file, such as [Entry 3].
type cloneSection struct {
	name   string // in lower case
	number int
	values map[string]int64 // those of cloneKeys
}

// cloneKeys are the keys that are read, in lower case and without spaces.
var cloneKeys = []string{"tocentries", "point", "control", "plba", "mode", "index0", "index1"}

// parseCloneCD reads a CloneCD control file, which describes the given image.
func parseCloneCD(text, image string) (*sheet, error) {
	sections, err := parseSections(text)
	if err != nil {
		return nil, err
	}
	// A [TRACK n] section adds indexes to the [Entry] of that track, so gather both by track.
	var byTrack [MaxTracks + 1]map[string]int64
	var entries, declaredEntries, end int64
	for _, section := range sections {
		track := int64(0)
		switch section.name {
		case "disc":
			declaredEntries = section.values["tocentries"]
		case "track":
			track = int64(section.number)
		case "entry":
			entries++
			point, ok := section.values["point"]
			if !ok {
				return nil, fmt.Errorf("[Entry %d] has no Point", section.number)
			}
			if point == leadOutPoint {
				end = max(end, section.values["plba"])
			}
			track = point
		}
		if track < 1 || track > MaxTracks {
			continue
		}
		for key, value := range byTrack[track] {
			if _, repeated := section.values[key]; repeated && section.values[key] != value {
				return nil, fmt.Errorf("track %d is described twice, with different values", track)
			}
			section.values[key] = value
		}
		byTrack[track] = section.values
	}
	// Without its last tracks, the disc would be taken for another release.
	if entries < declaredEntries {
		return nil, fmt.Errorf("it is cut short: it has %d of its %d [Entry] sections", entries, declaredEntries)
	}

	s := &sheet{files: []*sheetFile{{written: image, kind: "BINARY"}}}
	for number, values := range byTrack {
		if values != nil {
			if err := s.addCloneTrack(number, values); err != nil {
				return nil, err
			}
		}
	}
	if s.tracks == nil {
		return nil, errors.New("not a CloneCD control file: no [Entry] has a Point from 1 to 99")
	}
	if last := &s.tracks[len(s.tracks)-1]; end > last.start.sector {
		last.end = end
	}
	return s, nil
}

func (s *sheet) addCloneTrack(number int, values map[string]int64) error {
	start, ok := values["plba"]
	if !ok {
		start, ok = values["index1"]
	}
	first, hasGap := values["index0"]
	if !hasGap || first <= 0 || first > start {
		first = start
	}
	switch {
	case !ok || start < 0:
		return fmt.Errorf("track %d has no PLBA of 0 or more", number)
	case s.tracks != nil && first < s.tracks[len(s.tracks)-1].start.sector:
		return fmt.Errorf("track %d starts before the previous track", number)
	}
	control, hasControl := values["control"]
	mode := audioMode
	if control&controlData != 0 || !hasControl && values["mode"] > 0 {
		mode = fmt.Sprintf("MODE%d/%d", cmp.Or(values["mode"], 1), rawSectorSize)
	}
	file := s.files[0]
	s.tracks = append(s.tracks, sheetTrack{number: number, mode: mode, first: position{file, first}, start: position{file, start}})
	return nil
}

// parseSections reads the INI syntax. It ignores letter case, spaces, quotes,
// comments, unknown keys and keys with no value.
func parseSections(text string) ([]cloneSection, error) {
	var sections []cloneSection
	err := eachLine(text, func(line string) error {
		line, _, _ = strings.Cut(line, ";")
		line = strings.ToLower(strings.Join(strings.Fields(line), ""))
		if m := sectionHeader.FindStringSubmatch(line); m != nil {
			if len(sections) == maxSections {
				return fmt.Errorf("%w: more than %d sections", ErrTooLarge, maxSections)
			}
			number, _ := strconv.Atoi(m[2]) // A section with no number gets 0.
			sections = append(sections, cloneSection{m[1], number, map[string]int64{}})
			return nil
		}
		key, digits, _ := strings.Cut(line, "=")
		key = strings.Replace(strings.Replace(key, "index00", "index0", 1), "index01", "index1", 1)
		digits = strings.Trim(digits, `"'`)
		if sections == nil || digits == "" || !slices.Contains(cloneKeys, key) {
			return nil
		}
		base := 10
		if hex, ok := strings.CutPrefix(digits, "0x"); ok {
			digits, base = hex, 16
		}
		value, err := strconv.ParseInt(digits, base, 32)
		if err != nil {
			return errors.New("expected a whole number, in decimal or after 0x")
		}
		values := sections[len(sections)-1].values
		if earlier, ok := values[key]; ok && earlier != value {
			return errors.New("the section already has another value for this key: a [section] line is missing")
		}
		values[key] = value
		return nil
	})
	return sections, err
}
