// Package packfile has the names of the folders and files in a sound pack. ailtest extract writes these names, and
// ailtest pack and the library read them.
package packfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The folders of a pack. Dialogue has a folder for each bank, such as vox/EN_000.
const (
	Effects  = "samples"
	Dialogue = "vox"
	Music    = "music"
)

// soundExtensions include common formats that goail cannot read, so that such a file gets an error instead of being
// passed over.
var soundExtensions = strings.Fields(".wav .wave .rf64 .voc .ogg .oga .opus .flac .mp3 .m4a .aac .aif .aiff .wma")

// IsSound reports whether a file's extension, in any letter case, says that it is a sound.
func IsSound(name string) bool {
	return slices.Contains(soundExtensions, strings.ToLower(filepath.Ext(name)))
}

// IsHidden reports whether a file or a folder is hidden, like the ._NAME.wav files that macOS leaves beside sounds.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") }

// Name returns the name of the file for an archive's entry, such as 0013.wav. If part is not 0, it is the name for that
// part of a line of dialogue, counted from 1, such as 0005.2.wav.
func Name(entry, part int, extension string) string {
	if part == 0 {
		return fmt.Sprintf("%04d%s", entry, extension)
	}
	return fmt.Sprintf("%04d.%d%s", entry, part, extension)
}

// stem matches the entry's number, then perhaps a dot and a part's number, and then perhaps a label that is set off from those.
var stem = regexp.MustCompile(`^(\d{1,9})(?:\.([1-9]\d{0,2}))?(?:[^\pL\pN].*)?$`)

// Parse is the reverse of [Name], and also takes names such as "13 rain.ogg". It does not check the extension.
func Parse(name string) (entry, part int, ok bool) {
	match := stem.FindStringSubmatch(strings.TrimSuffix(name, filepath.Ext(name)))
	if match == nil {
		return 0, 0, false
	}
	entry, _ = strconv.Atoi(match[1])
	part, _ = strconv.Atoi(cmp.Or(match[2], "0"))
	return entry, part, true
}
