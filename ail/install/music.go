package install

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"path/filepath"
	"time"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/wavfile"
)

// Music is an open piece of music.
type Music struct {
	sound.Source
	// Origin says, for people, which source was chosen.
	Origin string
	// Path is the file that is really read: the image, for music inside one.
	Path string
	// Skipped names the sources that would have won over Origin, but could not be
	// played. It is usually nil.
	Skipped error
	// Content can save the music as a file of its own.
	Content Content

	closer io.Closer
	file   *io.SectionReader // the bytes of the music if it is a whole sound file, or else nil
}

// Close releases the music's file. It may be called while another goroutine is
// in Read, and does not wait for it.
func (m *Music) Close() error { return m.closer.Close() }

// Content refers to what a [Music] is read from. It is small and holds no file
// open. It may be used on any goroutine, also after the Music is closed.
type Content struct {
	// Key is equal for two Contents that come from the same part of the same,
	// unchanged file, by whatever name they were asked for.
	Key string
	// Ext is a fitting extension for the file that WriteTo writes, such as ".ogg".
	Ext string

	open func() (*Music, error)
}

// WriteTo writes a sound file that plays exactly as the Music does: a copy, if
// the music is a whole file, and otherwise a WAV file of its frames. It fails if
// the source has changed since the Music was opened.
func (c Content) WriteTo(w io.Writer) (int64, error) {
	m, err := c.open()
	if err != nil {
		return 0, err
	}
	defer m.Close()
	switch {
	case m.Content.Key != c.Key:
		return 0, fmt.Errorf("%s has changed since it was opened", m.Origin)
	case m.file != nil:
		return io.Copy(w, io.NewSectionReader(m.file, 0, m.file.Size()))
	}
	return writeWAV(w, m)
}

// openMusicFile opens a sound file, which may be loose or inside an image.
func openMusicFile(open func() (*File, error)) (*Music, error) {
	file, err := open()
	if err != nil {
		return nil, err
	}
	source, err := sound.Open(file, file.Size())
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", file.Origin, err)
	}
	var head []byte
	if file.modified.IsZero() { // Files in an fs.FS may have no modification time, so the key covers their first bytes.
		head, _ = io.ReadAll(io.NewSectionReader(file, 0, 512))
	}
	return &Music{Source: source, Origin: file.Origin, Path: file.Path, closer: file, file: file.SectionReader, Content: Content{
		Key:  contentKey(file.Origin, file.modified, file.Size(), int64(crc32.ChecksumIEEE(head))),
		Ext:  source.Info().Extension(),
		open: func() (*Music, error) { return openMusicFile(open) },
	}}, nil
}

// openTrack opens an audio track.
func (d *gameDisc) openTrack(number int) (*Music, error) {
	audio, err := d.OpenTrack(number)
	if err != nil {
		return nil, err
	}
	track := audio.Track
	m := &Music{Source: audio.Source, Path: track.File, closer: audio, Content: Content{
		Key:  contentKey(track.File, audio.Modified, track.Start, track.End),
		Ext:  ".wav",
		open: func() (*Music, error) { return d.openTrack(number) },
	}}
	m.Origin = fmt.Sprintf("track %d of %s, in %s", number, d.Sheet, filepath.Base(track.File))
	if audio.BigEndian {
		m.Origin += " (big-endian)"
	}
	if audio.WholeFile != nil {
		m.file, m.Content.Ext = audio.WholeFile, audio.Info().Extension()
	}
	return m, nil
}

func contentKey(path string, modified time.Time, numbers ...int64) string {
	return fmt.Sprint(path, " ", modified.UTC().Format(time.RFC3339Nano), " ", numbers)
}

// writeWAV writes all of source, which is at its start, as 16-bit PCM.
func writeWAV(w io.Writer, source sound.Source) (written int64, err error) {
	frames, err := source.Length()
	if err != nil {
		return 0, err
	}
	info := source.Info()
	header, err := wavfile.PCMHeader(info.Rate, info.Channels, 16, frames)
	if err != nil {
		return 0, err
	}
	n, err := w.Write(header)
	written = int64(n)
	for samples := make([]int16, 32<<10); err == nil; written += int64(2 * n * info.Channels) {
		if n, err = source.Read(samples); err == nil {
			err = wavfile.WriteSamples(w, samples[:n*info.Channels])
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return written, err
}
