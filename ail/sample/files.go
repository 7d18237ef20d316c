package sample

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"sync/atomic"

	"github.com/goail/goail/ail/internal/memory"
	"github.com/goail/goail/ail/sound"
)

// A file is PlaySample's copy of a sound file's bytes, with a Source that decodes them. A replacement has no bytes.
type file struct {
	data   []byte
	source sound.Source
	frames int64
	slow   bool // Its codec is too slow for the audio thread, or it reads from a disk.
}

func (f *file) parse() (err error) {
	f.source, err = sound.OpenBytes(f.data)
	if err != nil {
		return err
	}
	// WAV's codecs take a few operations for each sample. The others decode whole packets, or search for blocks.
	container := f.source.Info().Container
	f.slow = container != "WAV" && container != "RF64"
	f.frames, err = f.source.Length()
	return err
}

// measureIfShort finds the length of a replacement that lasts a second or so, so that as a loop it is decoded only once.
// Measuring a long one would read the whole file inside the game's call.
func (f *file) measureIfShort() error {
	const short = 1 << 16
	err := f.source.SeekFrame(short)
	if err == nil {
		_, err = f.source.Read(make([]int16, 2))
	}
	if errors.Is(err, io.EOF) {
		f.frames, err = f.source.Length()
	}
	return cmp.Or(err, f.source.SeekFrame(0))
}

// A fileCache keeps the files of the last samples that ended, because a game plays the same effects again and again.
// Comparing a file costs less than copying it into fresh memory and opening it, and makes no garbage.
// The cache takes no lock, because samples also end on the audio thread.
type fileCache struct {
	files [16]atomic.Pointer[file]
	next  atomic.Uint32 // The number of files stored so far. It picks the element of files that is replaced next.
}

// open returns a file that holds a copy of data, at its first frame. It belongs to the caller until release.
func (c *fileCache) open(data []byte) (*file, error) {
	for i := range c.files {
		if f := c.files[i].Load(); f != nil && bytes.Equal(f.data, data) && c.files[i].CompareAndSwap(f, nil) {
			return f, f.source.SeekFrame(0)
		}
	}
	f := &file{data: memory.Clone(data)}
	return f, f.parse()
}

// release takes back a file that is no longer read. It keeps only WAV files of up to 1 MiB, which is above the largest
// that the game ships. The decoders of the other formats can hold megabytes of tables.
func (c *fileCache) release(f *file) {
	if len(f.data) <= 1<<20 && !f.slow {
		c.files[c.next.Add(1)%uint32(len(c.files))].Store(f)
	}
}
