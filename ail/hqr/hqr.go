// Package hqr reads and writes the game's archives of sound: SAMPLES.HQR, which holds the sound
// effects, and the VOX files, which hold the spoken dialogue.
//
// An archive is a table of numbered entries. An entry of SAMPLES.HQR is one sound file, and its
// number is the user number that the engine plays it with. An entry of a VOX file is a line of
// dialogue, stored as one or more sound files, called parts, that play one after another.
//
// In a VOX file the first byte of each part is a flag, which says whether another part follows.
// It takes the place of the R of "RIFF" or the O of "OggS". The rest of goail ignores the first
// byte of a sound, so a part can be played as it is.
package hqr

import (
	"errors"
	"fmt"
)

// A Kind says which of the two layouts an archive has. Nothing in the content tells them apart.
type Kind int

const (
	// HQR is the layout of SAMPLES.HQR. Entry 0 is always present, and each entry has one part.
	HQR Kind = iota + 1
	// VOX is the layout of the dialogue in VOX/<LANG>_<NNN>.VOX.
	VOX
)

// The limits of this package, which are far above what the game's own archives need.
const (
	MaxEntries   = 1 << 16  // entries in an archive
	MaxParts     = 256      // parts in an entry
	MaxEntrySize = 64 << 20 // bytes in all the parts of an entry, once decompressed
)

// The sizes in bytes of the C++ engine's buffers. It does not play a sound that is larger.
// This package does not enforce them, because a Go port has no such buffers.
const (
	EngineEffectsSize   = 600_000 // shared by all the effects that are in use
	EnginePartSize      = 307_712 // holds one part of a line of dialogue, on a screen of 640 × 480
	EngineLeastPartSize = 64_512  // is the same buffer on the smallest screen
)

// EngineLines is the most entries that the C++ engine has room for in the table of a VOX archive.
const EngineLines = 511

// Every error of this package wraps one of these, or else the error of the underlying reader or
// writer. Test for them with [errors.Is].
var (
	// ErrAbsent means that the archive has no entry with that number.
	ErrAbsent = errors.New("not in the archive")
	// ErrFormat means that the data is damaged, or is not an archive.
	ErrFormat = errors.New("not a valid archive")
	// ErrTooLarge means that an archive or an entry is over one of the limits.
	ErrTooLarge = errors.New("too large")
)

// An EntryError is an error that concerns one entry. The other entries may still be good.
type EntryError struct {
	Index int
	Err   error
}

func (e *EntryError) Error() string { return fmt.Sprintf("entry %d: %v", e.Index, e.Err) }

func (e *EntryError) Unwrap() error { return e.Err }

// The sizes in bytes of an offset in the table, and of the header in front of each part.
const (
	offsetSize = 4
	headerSize = 10
)

var (
	errCutShort      = fmt.Errorf("%w: the data is cut short", ErrFormat)
	errTooManyParts  = fmt.Errorf("%w: it has more than %d parts", ErrTooLarge, MaxParts)
	errEntryTooLarge = fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, MaxEntrySize>>20)
	errTooManySlots  = fmt.Errorf("%w: the limit is %d entries", ErrTooLarge, MaxEntries)
)
