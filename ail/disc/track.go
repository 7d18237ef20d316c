package disc

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/goail/goail/ail/internal/files"
	"github.com/goail/goail/ail/sound"
)

const (
	audioMode = "AUDIO"
	cdRate    = sectorFrames * sectorsPerSec
)

var errPastEnd = errors.New("it starts at or past the end of the file: the rip is incomplete, or the cue sheet is another rip's")

// Track is a track of a cue sheet.
type Track struct {
	// Number counts from 1, which on a game disc is the data track.
	Number int
	// Mode is "AUDIO", or a kind of data such as "MODE1/2352".
	Mode string
	// File is the path of the file that holds the track, or "" if it was not found.
	File string
	// Start and End bound the track within File, in sectors of 1/75 s. An End
	// of -1 means the end of File.
	Start, End int64

	file       cueFile
	firstAudio int64 // the sector where audio begins in File
}

// IsAudio reports whether the track holds sound.
func (t Track) IsAudio() bool { return t.Mode == audioMode }

// Audio is an open audio track.
type Audio struct {
	sound.Source
	// Track is the cue sheet's entry for it.
	Track Track
	// BigEndian reports that the file holds raw audio with its bytes swapped.
	BigEndian bool

	file *files.File
}

// Close releases the track's file.
func (a *Audio) Close() error { return a.file.Close() }

// Length returns the track's length in frames. For Ogg it may scan the file.
func (a *Audio) Length() (int64, error) {
	if frames := a.Info().Frames; frames >= 0 {
		return frames, nil
	}
	whole, err := sound.Length(a.file, a.file.Size())
	if err != nil {
		return 0, err
	}
	from, to := a.Track.frames(a.Info().Rate)
	if whole <= from {
		return 0, errPastEnd
	}
	return min(whole, to) - from, nil
}

// OpenTrack opens the audio track with the given number.
func (d *Disc) OpenTrack(number int) (*Audio, error) {
	if d.SheetErr != nil {
		return nil, fmt.Errorf("track %d of %s: %w", number, d.Image, d.SheetErr)
	}
	audio, err := d.openTrack(number)
	if err != nil {
		return nil, fmt.Errorf("track %d of %s: %w", number, d.Sheet, err)
	}
	return audio, nil
}

func (d *Disc) openTrack(number int) (*Audio, error) {
	i := slices.IndexFunc(d.Tracks, func(t Track) bool { return t.Number == number })
	if i < 0 {
		return nil, fmt.Errorf("no such track: the last is %d", d.Tracks[len(d.Tracks)-1].Number)
	}
	track := d.Tracks[i]
	switch {
	case !track.IsAudio():
		return nil, fmt.Errorf("it is a data track (%s)", track.Mode)
	case track.file.missing != nil:
		return nil, track.file.missing
	case track.Start == track.End:
		return nil, errors.New("it is empty")
	}
	file, err := d.tree.Open(track.File)
	if err == nil {
		audio := &Audio{Track: track, file: file}
		if err = audio.open(); err == nil {
			return audio, nil
		}
		file.Close()
	}
	return nil, fmt.Errorf("%s: %w", d.tree.Base(track.File), err)
}

var rawName = regexp.MustCompile(`(?i)\.(bin|raw|img|pcm|cdr)$`)

// hasSoundHeader knows the files that would be noise if played as raw audio.
func hasSoundHeader(file io.ReaderAt) bool {
	var header [12]byte
	_, _ = file.ReadAt(header[:], 0) // whoever reads on meets the same fault
	return slices.Contains([]string{"OggS", "fLaC", "ID3\x02", "ID3\x03", "ID3\x04", "Crea"}, string(header[:4])) ||
		slices.Contains([]string{"WAVE", "AIFF", "AIFC"}, string(header[8:]))
}

// open goes by the file's content first, since sheets misname its kind.
func (a *Audio) open() error {
	if hasSoundHeader(a.file) {
		return a.openSound()
	}
	kind := a.Track.file.kind
	saysRaw := kind == "BINARY" || kind == "MOTOROLA" || kind == "" && rawName.MatchString(a.Track.File)
	img, err := readImage(a.file)
	switch {
	case err == nil && a.Track.Start < img.volumeSectors():
		return fmt.Errorf("it starts at sector %d, inside the file system's %d sectors: correct its INDEX 01", a.Track.Start, img.volumeSectors())
	case err == nil:
		return a.openRaw(img.sectorSize)
	case !errors.Is(err, errNotImage):
		return err
	case saysRaw && !soundExtension.MatchString(a.Track.File):
		return a.openRaw(rawSectorSize)
	}
	return a.openSound()
}

// openRaw opens audio sectors, which follow data sectors of the given size.
func (a *Audio) openRaw(dataSectorSize int64) (err error) {
	offset := func(sector int64) int64 {
		return a.Track.firstAudio*dataSectorSize + (sector-a.Track.firstAudio)*rawSectorSize
	}
	from, to := offset(a.Track.Start), a.file.Size()
	if a.Track.End >= 0 {
		to = min(to, offset(a.Track.End))
	}
	if to-from < frameSize {
		return errPastEnd
	}
	sectors := io.NewSectionReader(a.file, from, to-from)
	a.BigEndian = isBigEndian(sectors, a.Track.file.kind == "MOTOROLA")
	a.Source, err = sound.PCM{Rate: cdRate, Channels: 2, Bits: 16, BigEndian: a.BigEndian}.Open(sectors, sectors.Size())
	return err
}

func (a *Audio) openSound() (err error) {
	a.Source, err = openExcerpt(a.file.SectionReader, a.Track)
	return err
}
