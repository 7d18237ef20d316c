package install

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

var (
	// ErrNotFound means that no source could be opened. Every [LookupError] matches it.
	ErrNotFound = errors.New("no usable source")
	// ErrNoGame means that a folder holds none of the game's data. It also matches [fs.ErrNotExist].
	ErrNoGame error = notExistError("the game is not in this folder: it has no LBA2.HQR, SAMPLES.HQR, music or disc image")
)

// notExistError matches fs.ErrNotExist, but has a text of its own.
type notExistError string

func (e notExistError) Error() string { return string(e) }
func (notExistError) Unwrap() error   { return fs.ErrNotExist }

// LookupError says why a piece of music or a file of the game could not be
// opened. It matches [ErrNotFound], and the error of each cause that is a
// [BadFile]. If there is no such cause, it matches [fs.ErrNotExist].
type LookupError struct {
	// Name is what was asked for.
	Name string
	// Causes say why each source gave nothing, in the order of the search.
	Causes []Cause

	advice string
}

// Error returns one line, for a log.
func (e *LookupError) Error() string {
	return fmt.Sprintf("%s: %v: %v%s", e.Name, ErrNotFound, join(e.Causes), e.advice)
}

// Unwrap returns the errors that e matches.
func (e *LookupError) Unwrap() []error {
	if bad := badFiles(e.Causes); bad != nil {
		return []error{ErrNotFound, bad}
	}
	return []error{ErrNotFound, fs.ErrNotExist, join(e.Causes)}
}

// CauseKind sorts the reasons why a source gives nothing.
type CauseKind int

// The text of a NoDisc or NoTrack cause is the same for all the pieces of music
// that have that trouble, so a report can group pieces by it.
const (
	// NoFile means that the folder or image at Path has no file of that name.
	NoFile CauseKind = iota + 1
	// BadFile means that the file, image or track at Path cannot be read or played.
	BadFile
	// Misnamed means that the file at Path was probably meant, but is not used
	// because of its name or its format.
	Misnamed
	// NoDisc means that Path is not a disc of the game, or a folder without one.
	NoDisc
	// NoTrack means that the disc at Path has no audio track that surely holds the piece.
	NoTrack
)

// Cause is the reason why one source gave nothing.
type Cause struct {
	Kind CauseKind
	// Path is the file or folder that the cause is about.
	Path string
	// Err describes the cause in full, with the path where that matters.
	Err error
}

// Error returns the text of Err.
func (c Cause) Error() string { return c.Err.Error() }

// Unwrap returns Err.
func (c Cause) Unwrap() error { return c.Err }

// badFiles joins the causes that are a BadFile, or returns nil if there are none.
func badFiles(causes []Cause) error {
	return join(slices.DeleteFunc(slices.Clone(causes), func(c Cause) bool { return c.Kind != BadFile }))
}

// join is like errors.Join, but its text is one line.
func join(causes []Cause) (joined error) {
	for _, cause := range causes {
		if joined == nil {
			joined = cause
		} else {
			joined = fmt.Errorf("%w; %w", joined, cause)
		}
	}
	return joined
}
