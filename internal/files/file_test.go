package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"testing"
	"testing/fstest"
)

// plainFS gives files that have no ReadAt method. They have Seek only if seeks is set.
type plainFS struct {
	fs.FS
	seeks bool
}

func (p plainFS) Open(name string) (fs.File, error) {
	file, err := p.FS.Open(name)
	if seeker, ok := file.(io.Seeker); ok && p.seeks {
		return struct {
			fs.File
			io.Seeker
		}{file, seeker}, err
	}
	return struct{ fs.File }{file}, err
}

func TestEveryKindOfFileReadsAtAnyOffset(t *testing.T) {
	data := make([]byte, 5<<16+17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	random := rand.New(rand.NewPCG(1, 2))
	full := fstest.MapFS{"f": {Data: data}}
	for _, fsys := range []fs.FS{full, plainFS{full, true}, plainFS{full, false}} {
		file, err := New(fsys).OpenFile("f")
		if err != nil {
			t.Fatal(err)
		}
		for range 100 {
			offset, got := random.IntN(len(data)), make([]byte, 1+random.IntN(3<<16))
			n, err := file.ReadAt(got, int64(offset))
			if !bytes.Equal(got[:n], data[offset:min(offset+len(got), len(data))]) || errors.Is(err, io.EOF) != (n < len(got)) {
				t.Fatalf("%d bytes at %d: got %d, %v", len(got), offset, n, err)
			}
		}
		file.Close()
		if _, err := file.ReadAt(make([]byte, 1), 0); !errors.Is(err, fs.ErrClosed) {
			t.Errorf("after Close: %v", err)
		}
	}
}
