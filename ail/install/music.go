package install

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"time"

	"github.com/goail/goail/ail/sound"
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
	// Files in an fs.FS may have no modification time, so the key covers the first bytes too.
	head := &headChecksum{file: file}
	source, err := sound.Open(head, file.Size())
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", file.Origin, err)
	}
	return &Music{Source: source, Origin: file.Origin, Path: file.Path, closer: file, file: file.SectionReader, Content: Content{
		Key:  contentKey(file.Origin, file.modified, file.Size(), int64(head.sum)),
		Ext:  source.Info().Extension(),
		open: func() (*Music, error) { return openMusicFile(open) },
	}}, nil
}

// A headChecksum passes reads on to a file, and keeps the checksum of its first 4 KiB. sound.Open reads those bytes
// anyway, so the checksum needs no read of its own.
type headChecksum struct {
	file io.ReaderAt
	sum  uint32
}

func (h *headChecksum) ReadAt(p []byte, offset int64) (int, error) {
	n, err := h.file.ReadAt(p, offset)
	if offset == 0 {
		h.sum = crc32.ChecksumIEEE(p[:min(n, 4096)])
	}
	return n, err
}

// openTrack opens an audio track.
func (d *gameDisc) openTrack(number int) (*Music, error) {
	audio, err := d.withSheet().OpenTrack(number)
	if err != nil {
		return nil, err
	}
	track := audio.Track
	m := &Music{Source: audio.Source, Path: track.File, closer: audio, Content: Content{
		Key:  contentKey(track.File, audio.Modified, track.Start, track.End),
		Ext:  ".wav",
		open: func() (*Music, error) { return d.openTrack(number) },
	}}
	m.Origin = fmt.Sprintf("track %d of %s, in %s", number, d.withSheet().Sheet, d.tree.Base(track.File))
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
	frameSize := 2 * info.Channels
	// A size that does not fit in 32 bits is written as 0xFFFFFFFF, which means "to the end of the file".
	size := func(bytes int64) uint32 { return uint32(min(bytes, math.MaxUint32)) }
	le := binary.LittleEndian
	out := le.AppendUint32([]byte("RIFF"), size(36+frames*int64(frameSize)))
	out = append(out, "WAVEfmt \x10\x00\x00\x00\x01\x00"...) // a 16-byte chunk, for PCM
	out = le.AppendUint16(out, uint16(info.Channels))
	out = le.AppendUint32(out, uint32(info.Rate))
	out = le.AppendUint32(out, uint32(info.Rate*frameSize))
	out = le.AppendUint16(out, uint16(frameSize))
	out = le.AppendUint16(out, 16)
	out = le.AppendUint32(append(out, "data"...), size(frames*int64(frameSize)))
	samples := make([]int16, 32<<10)
	for {
		n, err := source.Read(samples)
		if errors.Is(err, io.EOF) {
			return written, nil
		}
		if err != nil {
			return written, err
		}
		for _, sample := range samples[:n*info.Channels] {
			out = le.AppendUint16(out, uint16(sample))
		}
		n, err = w.Write(out)
		written += int64(n)
		if err != nil {
			return written, err
		}
		out = out[:0]
	}
}
