package disc

import (
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goail/goail/internal/files"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sheet is a parsed cue sheet or CloneCD control file. It has at least one track without a
// fault, every track has a file, and those of one file that have no fault are in order.
type sheet struct {
	path   string
	files  []*sheetFile
	tracks []sheetTrack
}

// sheetFile is a file that a sheet refers to.
type sheetFile struct {
	written string // the path as the sheet has it
	kind    string // such as "BINARY", in upper case, or "" if the sheet gives none
	fault   error  // why the indexes in it cannot be trusted

	path    string // where it was found
	missing error  // why it was not found, or must not be used
}

// position is a sector, counted within a file.
type position struct {
	file   *sheetFile
	sector int64
}

// sheetTrack is a track of a sheet. Its two positions lie in different files
// when the gap before it was appended to the previous track's file.
type sheetTrack struct {
	number int
	mode   string
	first  position // its first index, where the previous track ends
	start  position // where its music starts
	end    int64    // the sector where it ends, or 0 if the sheet does not say
	fault  error    // why its lines cannot be trusted
}

// dataTrack returns the first track that is not audio, or else the zero track.
func (s *sheet) dataTrack() sheetTrack {
	if i := slices.IndexFunc(s.tracks, func(t sheetTrack) bool { return !isAudioMode(t.mode) }); i >= 0 {
		return s.tracks[i]
	}
	return sheetTrack{}
}

// dataFile returns the file that holds the first data track, or nil.
func (s *sheet) dataFile() *sheetFile { return s.dataTrack().start.file }

// isNotASheet reports whether readSheet's error suggests that the file was never meant as a sheet.
func isNotASheet(err error) bool { return errors.Is(err, errNotSheet) || errors.Is(err, ErrTooLarge) }

// lineEnds turns every kind of line end into "\n". It also removes the NUL or Ctrl-Z
// with which old tools pad their text, and the byte-order marks inside joined files.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\n", "\x1a", "\n", "\ufeff", "")

// readSheet parses the sheet at name, which is in folder, and looks for its files.
func readSheet(folder *files.Folder, name string) (*sheet, error) {
	file, err := folder.Tree.OpenFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size() > MaxSheetSize {
		return nil, fmt.Errorf("%w for a cue sheet: %d bytes, and the limit is %d", ErrTooLarge, file.Size(), MaxSheetSize)
	}
	data, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	text, base := lineEnds.Replace(string(data)), folder.Tree.Base(name)
	var s *sheet
	if strings.EqualFold(path.Ext(base), ".ccd") {
		s, err = parseCloneCD(text, files.Stem(base)+".img")
	} else {
		s, err = parseCue(text)
	}
	if err != nil {
		return nil, err
	}
	s.path = name
	s.locateFiles(folder)
	return s, nil
}

// lineError adds a line of a sheet to its error. The index counts from 0.
func lineError(index int, line string, err error) error {
	return fmt.Errorf("line %d, %.80q: %w", index+1, strings.TrimSpace(line), err)
}

// elements splits the file's path, which may come from any operating system.
func (f *sheetFile) elements() []string {
	name := strings.ReplaceAll(f.written, `\`, "/")
	if len(name) > 2 && name[1] == ':' {
		name = name[2:]
	}
	return strings.Split(strings.TrimPrefix(path.Clean(name), "/"), "/")
}

// base returns the file's name without any folder.
func (f *sheetFile) base() string {
	elements := f.elements()
	return elements[len(elements)-1]
}

// locateFiles looks for each file at its path below the sheet's folder, and then beside the sheet.
func (s *sheet) locateFiles(folder *files.Folder) {
	for _, file := range s.files {
		elements, isAudio := file.elements(), file != s.dataFile()
		if below := descend(folder, elements[:len(elements)-1]); below != nil {
			file.path, file.missing = locate(below, file.base(), isAudio)
		}
		if file.path == "" && len(elements) > 1 {
			file.path, file.missing = locate(folder, file.base(), isAudio)
		}
	}
	// If two names led to one file, one track would play another's music.
	for _, file := range s.files {
		for _, other := range s.files {
			if file.missing == nil && file.path == other.path && files.Fold(file.written) != files.Fold(other.written) {
				file.missing = fmt.Errorf("%q and %q would both be %s", file.written, other.written, file.path)
			}
		}
	}
}

// descend returns the subfolder that the names lead to, or nil. It cannot leave the
// folder, because no listing holds "..", and a link to a folder is not followed.
func descend(folder *files.Folder, names []string) *files.Folder {
	for _, name := range names {
		found, _ := entriesNamed(folder, name)
		i := slices.IndexFunc(found, files.Entry.IsDir)
		if i < 0 {
			return nil
		}
		folder = folder.Tree.Folder(folder.Join(found[i].Name()))
	}
	return folder
}

// People convert their tracks and leave the sheet as it was. These are the
// extensions that are tried then, in order. The refused ones are tried so that
// the error names the file and its format.
var (
	playableExtensions = []string{".wav", ".flac", ".opus", ".ogg"}
	refusedExtensions  = []string{".mp3", ".m4a", ".aac", ".wma", ".ape", ".wv", ".aif", ".aiff"}
	soundExtensions    = slices.Concat(playableExtensions, refusedExtensions)
)

// locate returns the path of the file in folder that a sheet calls base.
func locate(folder *files.Folder, base string, isAudio bool) (string, error) {
	names := []string{base}
	if isAudio {
		if slices.Contains(refusedExtensions, files.Fold(path.Ext(base))) {
			names = nil // A converted copy beside it is better.
		}
		for _, ext := range soundExtensions {
			names = append(names, files.Stem(base)+ext)
		}
	}
	for _, name := range names {
		found, err := entriesNamed(folder, name)
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(found, func(e files.Entry) bool { return !e.IsDir() }); i >= 0 {
			return folder.Join(found[i].Name()), nil
		}
	}
	return "", fmt.Errorf("%q is not beside the cue sheet", base)
}

var nonASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

// entriesNamed returns the entries that have this name in any letter case. A
// sheet does not say which code page it uses, so if either name is not UTF-8,
// only the ASCII characters are compared. It is an error if that fits two names.
func entriesNamed(folder *files.Folder, name string) ([]files.Entry, error) {
	found := folder.Find(name)
	if found != nil || !nonASCII.MatchString(name) {
		return found, nil
	}
	asciiPart := func(folded string) string { return nonASCII.ReplaceAllString(folded, "\x00") }
	isUTF8, want := utf8.ValidString(name), asciiPart(files.Fold(name))
	start, _, _ := strings.Cut(want, "\x00")
	for _, entry := range folder.Entries {
		if !strings.HasPrefix(entry.Folded, start) || isUTF8 && utf8.ValidString(entry.Folded) || asciiPart(entry.Folded) != want {
			continue
		}
		if found != nil && found[0].Folded != entry.Folded {
			return nil, fmt.Errorf("%q could be %q or %q: save the cue sheet as UTF-8", name, found[0].Name(), entry.Name())
		}
		found = append(found, entry)
	}
	return found, nil
}
