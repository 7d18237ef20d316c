package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/goail/goail/internal/wavfile"
)

// This file makes temporary files for the sounds that need to be files and are not.

// writeCopy has write fill a new temporary file, and returns its path. Close removes it.
func (l *Library) writeCopy(name string, write func(io.Writer) error) (path string, err error) {
	if l.tempDir == "" {
		if l.tempDir, err = os.MkdirTemp("", "ailtest"); err != nil {
			return "", err
		}
	}
	path = filepath.Join(l.tempDir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return path, nil // Windows has not removed the earlier copy, which is still open.
	} else if err != nil {
		return "", err
	}
	return path, errors.Join(write(file), file.Close())
}

// ReadStdin makes all that r holds the sound that the name [Stdin] means. It needs a file, because sounds are read out of order.
func (l *Library) ReadStdin(r io.Reader) (err error) {
	l.stdin, err = l.writeCopy("stdin", func(w io.Writer) error {
		size, err := io.Copy(w, io.LimitReader(r, wavfile.MaxData+1))
		if size > wavfile.MaxData {
			return errors.New("it is over the limit of 4 GiB")
		}
		return err
	})
	return err
}

// MusicFile returns the path to give PlayStream for name. A sound that is not a file of its own, such as an archive's entry, is
// copied to one. That removes the earlier copy: music that plays or is parked is open, and a new request empties the queue.
func (l *Library) MusicFile(ctx context.Context, name string) (string, error) {
	if path := l.musicPath(name); path != "" {
		return path, nil
	} else if l.root != nil {
		return "", fmt.Errorf("%s: in a recording, music must be a file of its own", name)
	}
	s, err := l.find(name)
	if err != nil {
		return "", err
	}
	defer s.Close()
	copies, _ := os.ReadDir(l.tempDir)
	for _, old := range copies {
		if path := filepath.Join(l.tempDir, old.Name()); path != l.stdin {
			os.Remove(path)
		}
	}
	// A name always gets the same path, by which package hq tells that it is playing.
	return l.writeCopy(fmt.Sprintf("%x", sha256.Sum256([]byte(name))), func(w io.Writer) error { return s.export(ctx, w, math.MaxInt64) })
}

// IsCopy reports whether path is that of a temporary copy.
func (l *Library) IsCopy(path string) bool { return filepath.Dir(path) == l.tempDir }
