package files

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Entries are the names in a folder, on disk or inside a disc image. They are
// sorted by their folded names, and then by their names.
type Entries []Entry

// NewEntries folds and sorts a listing. Entries with the same name keep their order.
func NewEntries(listing []fs.DirEntry) Entries {
	entries := make(Entries, len(listing))
	for i, entry := range listing {
		entries[i] = Entry{entry, Fold(entry.Name())}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Folded, b.Folded), strings.Compare(a.Name(), b.Name()))
	})
	return entries
}

// Find returns the entries that have this name in any letter case. An exact match comes first.
func (entries Entries) Find(name string) (found []Entry) {
	folded := Fold(name)
	i, _ := slices.BinarySearchFunc(entries, folded, func(e Entry, folded string) int { return strings.Compare(e.Folded, folded) })
	for ; i < len(entries) && entries[i].Folded == folded; i++ {
		if entries[i].Name() == name {
			found = slices.Insert(found, 0, entries[i])
		} else {
			found = append(found, entries[i])
		}
	}
	return found
}

// Names returns the name of each entry.
func (entries Entries) Names() []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// Entry is a name in a folder.
type Entry struct {
	fs.DirEntry
	// Folded is the name as [Fold] gives it.
	Folded string
}

// Ext returns the entry's extension in lower case, with its dot.
func (e Entry) Ext() string { return path.Ext(e.Folded) }

// Fold returns name in lower case, such that names become equal if they differ only in letter case or
// in how accents are stored, as after a copy from macOS. Bytes that are not UTF-8 are kept as they are.
func Fold(name string) string {
	if utf8.ValidString(name) {
		return strings.ToLower(strings.ToUpper(norm.NFC.String(name)))
	}
	folded := []byte(name)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
