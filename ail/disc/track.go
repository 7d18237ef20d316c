package disc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/files"
)

// These are the modes of audio tracks in a cue sheet.
const audioMode, audioWithSubchannel = "AUDIO", "CDG"

var errPastEnd = errors.New("it starts at or past the end of the file: the rip is incomplete, or the cue sheet is another rip's")

// Track is a track of a sheet.
type Track struct {
	// Number counts from 1. On a game's disc, track 1 is the data track.
	Number int
	// Mode is "AUDIO", or a kind of data such as "MODE1/2352".
	Mode string
	// File is the path of the file that holds the track, or "" if it was not found.
	File string
	// Start and End bound the track within File, in sectors of 1/75 s. An End
	// of -1 means the end of File.
	Start, End int64

	fileKind    string // what the sheet calls File, such as "BINARY"
	fileErr     error  // why File is missing, or the track must not be used
	dataStart   int64  // the sector of File where the data track starts
	firstAudio  int64  // the sector of File where the audio tracks start
	subchannel  bool   // whether the rip has sectors of 2448 bytes
	followsData bool   // whether the previous track is a data track
}

// IsAudio reports whether the track holds sound.
func (t Track) IsAudio() bool { return isAudioMode(t.Mode) }

func isAudioMode(mode string) bool {
	return strings.HasPrefix(mode, audioMode) || mode == audioWithSubchannel
}
func hasSubchannel(mode string) bool {
	return strings.HasSuffix(mode, "2448") || mode == audioWithSubchannel
}

// Audio is an open audio track.
type Audio struct {
	sound.Source
	// Track is the sheet's entry for it.
	Track Track
	// BigEndian reports that the file was found to hold raw audio with its bytes swapped.
	BigEndian bool
	// WholeFile holds the bytes of the track's file if the track is all of a sound
	// file, such as a WAV or Ogg file. Otherwise it is nil.
	WholeFile *io.SectionReader
	// Modified is the modification time of the track's file.
	Modified time.Time

	file *files.File
}

// Close releases the track's file. It does not wait for a Read that is under way.
func (a *Audio) Close() error { return a.file.Close() }

// OpenTrack opens the audio track with the given number.
func (d *Disc) OpenTrack(number int) (*Audio, error) {
	var err error
	switch i := slices.IndexFunc(d.Tracks, func(t Track) bool { return t.Number == number }); {
	case d.SheetErr != nil:
		err = d.SheetErr
	case i < 0:
		err = fmt.Errorf("no such track: the last is %d", d.Tracks[len(d.Tracks)-1].Number)
	case !d.Tracks[i].IsAudio():
		err = fmt.Errorf("it is a data track (%s)", d.Tracks[i].Mode)
	case d.Tracks[i].fileErr != nil:
		err = d.Tracks[i].fileErr
	case d.Tracks[i].Start == d.Tracks[i].End:
		err = errors.New("it is empty")
	default:
		a := &Audio{Track: d.Tracks[i]}
		if err = d.openAudio(a); err == nil {
			return a, nil
		}
		err = fmt.Errorf("%s: %w", d.tree.Base(a.Track.File), err)
	}
	return nil, fmt.Errorf("track %d of %s: %w", number, cmp.Or(d.Sheet, d.Image), err)
}

// openAudio opens the file of a.Track, and fills in the rest of a.
func (d *Disc) openAudio(a *Audio) (err error) {
	a.file, err = d.openRipFile(a.Track.File)
	if err != nil {
		return err
	}
	a.Modified = a.file.Modified
	err = d.openSource(a)
	if err == nil && a.Track.followsData {
		err = a.skipRunOut()
	}
	if err != nil {
		a.Close()
	}
	return err
}

var rawExtensions = []string{".bin", ".raw", ".img", ".pcm", ".cdr"}

// openSource sets a's source. It goes by the file's content before the kind
// that the sheet gives, because sheets often have the kind wrong.
func (d *Disc) openSource(a *Audio) error {
	if a.Track.File == d.Image {
		return a.openInImage(d.image)
	}
	head := make([]byte, sound.HeadSize)
	n, err := a.file.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if sound.Recognises(head[:n]) {
		return a.openSoundFile()
	}
	kind, ext := a.Track.fileKind, strings.ToLower(path.Ext(a.Track.File))
	saysRaw := kind == "BINARY" || kind == "MOTOROLA" || kind == "" && slices.Contains(rawExtensions, ext)
	img, err := findImage(a.file, 0)
	switch {
	case err == nil:
		return a.openInImage(img)
	case !errors.Is(err, errNotImage):
		return err
	case !saysRaw || slices.Contains(soundExtensions, ext):
		return a.openSoundFile()
	}
	// Some rips keep the subchannel for the data track only.
	sectorSize, size := int64(rawSectorSize), a.file.Size()
	if a.Track.subchannel && (size%subchannelSectorSize == 0 || size%rawSectorSize != 0) {
		sectorSize = subchannelSectorSize
	}
	return a.openRaw(a.Track.Start*sectorSize, size, sectorSize, new(atomic.Int32))
}

// openInImage opens a track that follows the data track in an image.
func (a *Audio) openInImage(img *image) error {
	t, header, volumeEnd := a.Track, img.header, img.volumeSectors
	// Some rips keep the gap before the data track. The search for the file system
	// took those sectors for a header, but the sheet's times include them.
	if before := t.dataStart * img.sectorSize; before <= header {
		header, volumeEnd = header-before, volumeEnd+t.dataStart
	}
	if t.Start < volumeEnd {
		return fmt.Errorf("it starts at sector %d, inside the file system's %d sectors: correct its INDEX 01", t.Start, volumeEnd)
	}
	// Audio sectors are raw even where the data sectors before them are cooked.
	sectorSize := max(img.sectorSize, rawSectorSize)
	from, to := header+t.firstAudio*img.sectorSize+(t.Start-t.firstAudio)*sectorSize, img.size
	if header > 0 {
		to -= (to - from) % sectorSize // Containers end with a footer, which would play as a click.
	}
	return a.openRaw(from, to, sectorSize, &img.order)
}

// openSoundFile opens a track that is all or part of a sound file.
func (a *Audio) openSoundFile() (err error) {
	a.Source, err = sound.Open(a.file, a.file.Size())
	if err != nil {
		return err
	}
	if a.Track.Start == 0 && a.Track.End < 0 {
		a.WholeFile = a.file.SectionReader
		return nil
	}
	rate := int64(a.Info().Rate)
	from, to := a.Track.Start*rate/sectorsPerSecond, int64(math.MaxInt64)
	if a.Track.End >= 0 {
		to = a.Track.End * rate / sectorsPerSecond
	}
	a.Source, err = newExcerpt(a.Source, from, to)
	return err
}
