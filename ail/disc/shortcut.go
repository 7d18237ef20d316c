package disc

import (
	"encoding/binary"
	"io"
	"iter"

	"github.com/goail/goail/ail/sound"
)

// A shortcut reads a sound file without the bytes from cut up to resume. That
// is still a sound file, in which a track that lies far in comes sooner.
type shortcut struct {
	file        *io.SectionReader
	cut, resume int64
	saved       int64 // how many frames sooner
}

func (s shortcut) size() int64 { return s.file.Size() - (s.resume - s.cut) }

func (s shortcut) ReadAt(p []byte, off int64) (n int, err error) {
	if off < s.cut {
		if n, err = s.file.ReadAt(p[:min(int64(len(p)), s.cut-off)], off); err != nil || n == len(p) {
			return n, err
		}
	}
	more, err := s.file.ReadAt(p[n:], off+int64(n)+s.resume-s.cut)
	return n + more, err
}

// wavShortcut leaves out the whole blocks before frame, if it finds the data chunk.
func wavShortcut(file *io.SectionReader, info sound.Info, frame int64) shortcut {
	blockSize, blockFrames := int64(info.BlockSize), int64(info.BlockFrames)
	if blockSize == 0 {
		blockSize, blockFrames = int64(info.Bits/8*info.FileChannels), 1
	}
	var chunk [8]byte
	offset := int64(12)
	for range sound.MaxChunks {
		if _, err := file.ReadAt(chunk[:], offset); err != nil {
			break
		}
		offset += int64(len(chunk))
		if string(chunk[:4]) == "data" {
			blocks := frame / blockFrames
			return shortcut{file, offset, offset + blocks*blockSize, blocks * blockFrames}
		}
		offset += (int64(binary.LittleEndian.Uint32(chunk[4:])) + 1) &^ 1
	}
	return shortcut{file: file}
}

// oggPage is where a page lies, and the granule position that it reaches.
type oggPage struct{ start, end, granule int64 }

// oggShortcut keeps the headers and the first page of audio, and resumes two
// pages before frame: time enough for the decoder to recover from the seam. It
// goes no further than the file is one plain stream.
func oggShortcut(file *io.SectionReader, frame int64) (shortcut, error) {
	var first, previous, last oggPage
	var origin int64 // the granule position of frame 0
	for page := range oggPages(file) {
		if first.end == 0 {
			frames, _ := sound.Length(file, page.end) // an error means none yet
			first, origin = page, page.granule-frames
		}
		if page.granule-origin > frame {
			break
		}
		if page.end == file.Size() {
			return shortcut{}, errPastEnd
		}
		previous, last = last, page
	}
	if previous.start <= first.end {
		return shortcut{file: file}, nil
	}
	s := shortcut{file: file, cut: first.end, resume: previous.start}
	kept, err := sound.Length(s, last.end-(s.resume-s.cut))
	s.saved = last.granule - origin - kept
	return s, err
}

// oggPages yields the pages that complete some audio, up to the first junk or
// page of another stream. It reads only their headers.
func oggPages(file io.ReaderAt) iter.Seq[oggPage] {
	const headerSize, startsStream = 27, 0x02
	return func(yield func(oggPage) bool) {
		var page oggPage
		var serial string
		header := make([]byte, headerSize+255)
		for {
			n, _ := file.ReadAt(header, page.end)
			if n < headerSize || n < headerSize+int(header[26]) || string(header[:5]) != "OggS\x00" {
				return
			}
			if page.end == 0 {
				serial = string(header[14:18])
			} else if string(header[14:18]) != serial || header[5]&startsStream != 0 {
				return
			}
			lacing := header[headerSize:][:header[26]]
			page = oggPage{page.end, page.end + int64(headerSize+len(lacing)), int64(binary.LittleEndian.Uint64(header[6:]))}
			for _, size := range lacing {
				page.end += int64(size)
			}
			if page.granule > 0 && !yield(page) {
				return
			}
		}
	}
}
