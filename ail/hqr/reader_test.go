package hqr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"testing"
)

var le = binary.LittleEndian

// part returns data behind a header that gives this decompressed size and method.
func part(size int, method uint16, data string) string {
	header := le.AppendUint32(nil, uint32(size))
	header = le.AppendUint32(header, uint32(len(data)))
	return string(le.AppendUint16(header, method)) + data
}

// stored returns an uncompressed part.
func stored(data string) string { return part(len(data), 0, data) }

// build makes an archive without using the package's writer. An empty string is an absent entry.
func build(entries ...string) []byte {
	file := make([]byte, offsetSize*(len(entries)+1))
	for i, entry := range entries {
		if entry != "" {
			le.PutUint32(file[offsetSize*i:], uint32(len(file)))
			file = append(file, entry...)
		}
	}
	le.PutUint32(file[offsetSize*len(entries):], uint32(len(file)))
	return file
}

func open(file []byte, kind Kind) (*Reader, error) {
	return NewReader(bytes.NewReader(file), int64(len(file)), kind)
}

// readJoined returns the parts of an entry with a | between them.
func readJoined(file []byte, kind Kind, index int) (string, error) {
	archive, err := open(file, kind)
	if err != nil {
		return "", err
	}
	parts, err := archive.Entry(index)
	return string(bytes.Join(parts, []byte("|"))), err
}

// compressed is the literals a and b, a copy from 2 bytes back with a length code of 3, and the literal c.
const compressed = "\x0bab\x13\x00c"

func TestEntry(t *testing.T) {
	for name, test := range map[string]struct {
		kind  Kind
		file  []byte
		index int
		want  string
	}{
		"uncompressed":           {HQR, build(stored("one"), "", stored("three")), 2, "three"},
		"method 1":               {HQR, build(part(8, 1, compressed)), 0, "abababac"},
		"method 2":               {HQR, build(part(9, 2, compressed)), 0, "ababababc"},
		"method 2 in dialogue":   {VOX, build(part(8, 2, compressed)), 0, "abababac"},
		"stops at the size":      {HQR, build(part(5, 1, compressed)), 0, "ababa"},
		"a second flag byte":     {HQR, build(part(9, 1, "\xff12345678\x019")), 0, "123456789"},
		"a late first entry":     {VOX, build(append(make([]string, 3000), stored("\x00a"))...), 3000, "\x00a"},
		"three parts":            {VOX, build(stored("\x01a")+part(2, 1, "\x03\x01b")+stored("\x00c"), stored("\x00d")), 0, "\x01a|\x01b|\x00c"},
		"dialogue without flags": {VOX, build(stored("RIFF1"), stored("RIFF2")), 0, "RIFF1"},
		"an effect has one part": {HQR, build(stored("\x01a") + stored("\x00b")), 0, "\x01a"},
	} {
		if got, err := readJoined(test.file, test.kind, test.index); err != nil || got != test.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestSharing(t *testing.T) {
	file := build(stored("a"), "", stored("b"), "", "")
	copy(file[3*offsetSize:], file[:offsetSize])
	archive, err := open(file, HQR)
	if err != nil {
		t.Fatal(err)
	}
	for index, want := range map[int][]int{-1: nil, 0: {0, 3}, 1: nil, 2: {2}, 3: {0, 3}, 5: nil} {
		if got := archive.Sharing(index); !slices.Equal(got, want) {
			t.Errorf("entry %d is shared by %v, want %v", index, got, want)
		}
	}
}

func TestBadArchives(t *testing.T) {
	tooMany := make([]string, MaxEntries+1)
	tooMany[0] = stored("a")
	for name, test := range map[string]struct {
		kind    Kind
		file    []byte
		index   int
		want    error
		message string
	}{
		"an absent entry":        {HQR, build(stored("one"), "", stored("three")), 1, ErrAbsent, "entry 1"},
		"past the table":         {HQR, build(stored("one")), 1, ErrAbsent, "has 1 entries"},
		"a negative index":       {HQR, build(stored("one")), -1, ErrAbsent, "counted from 0"},
		"too many parts":         {VOX, build(strings.Repeat(stored("\x01"), MaxParts+1)), 0, ErrTooLarge, "256 parts"},
		"overlapping entries":    {VOX, build(stored("\x01a")+part(5, 0, "\x00"), stored("\x00b")), 0, ErrFormat, "runs into the next"},
		"an unknown method":      {HQR, build(part(1, 3, "a")), 0, ErrFormat, "method 3"},
		"a copy before the data": {HQR, build(part(9, 1, "\x00\x10\x00")), 0, ErrFormat, "past its start"},
		"a false size":           {HQR, build(part(MaxEntrySize, 1, compressed)), 0, ErrFormat, "ends after 8 of"},
		"too large":              {HQR, build(part(MaxEntrySize+1, 1, compressed)), 0, ErrTooLarge, "64 MiB"},
		"cut short":              {HQR, build(stored("one"))[:19], 0, ErrFormat, "cut short"},
		"an empty file":          {VOX, nil, 0, ErrFormat, "table"},
		"all zeros":              {VOX, make([]byte, 64), 0, ErrFormat, "table"},
		"entry 0 is absent":      {HQR, build("", stored("one")), 1, ErrFormat, "table"},
		"a sound file":           {HQR, []byte("RIFF....WAVE"), 0, ErrFormat, "table"},
		"too many entries":       {HQR, build(tooMany...), 0, ErrTooLarge, "65536 entries"},
	} {
		_, err := readJoined(test.file, test.kind, test.index)
		if !errors.Is(err, test.want) || !strings.Contains(err.Error(), test.message) {
			t.Errorf("%s: got %v; want %q with %q", name, err, test.want, test.message)
		}
	}
}

// FuzzArchive checks that errors are typed, that memory follows the size of the file, and that
// whatever Rewrite accepts keeps its entries.
func FuzzArchive(f *testing.F) {
	f.Add(build(stored("one"), "", part(9, 2, compressed)), false)
	f.Add(build("", stored("\x01a")+part(8, 1, compressed)+stored("\x00c")), true)
	f.Fuzz(func(t *testing.T, file []byte, dialogue bool) {
		kind := HQR
		if dialogue {
			kind = VOX
		}
		checkError := func(err error) {
			if err != nil && !errors.Is(err, ErrAbsent) && !errors.Is(err, ErrFormat) && !errors.Is(err, ErrTooLarge) {
				t.Fatalf("the error has no type: %v", err)
			}
		}
		archive, err := open(file, kind)
		checkError(err)
		if err != nil {
			return
		}
		var copied bytes.Buffer
		rewriteErr := archive.Rewrite(&copied, nil)
		checkError(rewriteErr)
		for i := range min(archive.Len(), 64) {
			parts, err := archive.Entry(i)
			checkError(err)
			size := 0
			for _, part := range parts {
				size += cap(part)
			}
			if size > 9*len(file) {
				t.Fatalf("entry %d takes %d bytes, from a file of %d", i, size, len(file))
			}
			if err == nil && rewriteErr == nil {
				want := string(bytes.Join(parts, []byte("|")))
				if got, err := readJoined(copied.Bytes(), kind, i); err != nil || got != want {
					t.Fatalf("entry %d of the copy is %q, %v; want %q", i, got, err, want)
				}
			}
		}
	})
}
