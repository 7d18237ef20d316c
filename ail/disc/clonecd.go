package disc

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	leadOutPoint = 0xA2 // the entry of the table of contents that marks the end of the tracks
	controlData  = 4    // the bit of Control that marks a data track
)

// These match lines that are in lower case and have no spaces.
var (
	sectionHeader = regexp.MustCompile(`^\[([a-z]*)(?:0*(\d+))?]`)
	cloneValue    = regexp.MustCompile(`^(tocentries|point|control|plba|mode|index)(?:0?([01]))?=["']?([^"';]+)`)
)

// parseCloneCD reads a CloneCD control file, which describes the given image.
func parseCloneCD(text, image string) (*sheet, error) {
	sections, err := parseSections(text)
	if err != nil {
		return nil, err
	}
	var entries, end int64
	for _, name := range slices.Sorted(maps.Keys(sections)) {
		if !strings.HasPrefix(name, "entry") {
			continue
		}
		entries++
		entry := sections[name]
		point, ok := entry["point"]
		if !ok {
			return nil, fmt.Errorf("[Entry %s] has no Point", strings.TrimPrefix(name, "entry"))
		}
		if point == leadOutPoint {
			end = max(end, entry["plba"])
			continue
		}
		// A [TRACK n] section adds indexes to the [Entry] of that track, so the two are merged.
		track := fmt.Sprint("track", point)
		if start, ok := sections[track]["plba"]; ok && start != entry["plba"] && point <= MaxTracks {
			return nil, fmt.Errorf("track %d is described twice, with different values", point)
		}
		maps.Copy(entry, sections[track])
		sections[track] = entry
	}
	// Without its last tracks, the disc would be taken for another release.
	if declared := sections["disc"]["tocentries"]; entries < declared {
		return nil, fmt.Errorf("it is cut short: it has %d of its %d [Entry] sections", entries, declared)
	}

	s := &sheet{files: []*sheetFile{{written: image, kind: "BINARY"}}}
	for number := 1; number <= MaxTracks; number++ {
		if values := sections[fmt.Sprint("track", number)]; values != nil {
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

// parseSections reads the INI syntax, and returns the values by section and key, such as
// "entry3" and "plba". It ignores letter case, spaces, quotes, comments, unknown keys and keys with no value.
func parseSections(text string) (map[string]map[string]int64, error) {
	sections, section := map[string]map[string]int64{}, ""
	for i, written := range strings.Split(text, "\n") {
		line := strings.ToLower(strings.Join(strings.Fields(written), ""))
		if m := sectionHeader.FindStringSubmatch(line); m != nil {
			section = m[1] + m[2]
		}
		m := cloneValue.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		key, digits, base := m[1]+m[2], m[3], 10
		if hex, ok := strings.CutPrefix(digits, "0x"); ok {
			digits, base = hex, 16
		}
		value, err := strconv.ParseInt(digits, base, 32)
		if err != nil {
			return nil, lineError(i, written, errors.New("expected a whole number, in decimal or after 0x"))
		}
		if earlier, ok := sections[section][key]; ok && earlier != value {
			return nil, lineError(i, written, errors.New("the section already has another value for this key: a [section] line is missing"))
		}
		if sections[section] == nil {
			sections[section] = map[string]int64{}
		}
		sections[section][key] = value
	}
	return sections, nil
}
