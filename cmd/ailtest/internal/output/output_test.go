package output

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func newBatch(overwrite bool) *Batch {
	return &Batch{Overwrite: overwrite, IsInput: func(string) bool { return false }}
}

func TestCommitKeepsAFileThatAppearedMeanwhile(t *testing.T) {
	t.Chdir(t.TempDir())
	files := newBatch(false)
	_, err := files.Create("out")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("out", []byte("theirs"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := files.Commit(t.Context()); !errors.Is(err, ErrExists) {
		t.Errorf("Commit: %v", err)
	}
	files.Discard()
	entries, _ := os.ReadDir(".")
	if data, _ := os.ReadFile("out"); string(data) != "theirs" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
}

func TestOverwritingFollowsALink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("target", []byte("old"), 0o666), os.Symlink("target", "link")); err != nil {
		t.Skip(err)
	}
	files := newBatch(true)
	file, err := files.Create("link")
	if err != nil {
		t.Fatal(err)
	}
	defer files.Discard()
	_, err = file.Write([]byte("new"))
	err = errors.Join(err, files.Commit(t.Context()))
	if data, _ := os.ReadFile("target"); err != nil || string(data) != "new" {
		t.Errorf("the target holds %q: %v", data, err)
	}
}

func TestOverwritingKeepsThePermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, mode := range []os.FileMode{0o600, 0o666} {
		err := errors.Join(os.WriteFile("out", nil, mode), os.Chmod("out", mode))
		before, _ := os.Stat("out")
		files := newBatch(true)
		err = errors.Join(err, files.Add("out", strings.NewReader("new")), files.Commit(t.Context()))
		files.Discard()
		if after, _ := os.Stat("out"); err != nil || after.Size() != 3 || after.Mode() != before.Mode() {
			t.Errorf("a file of mode %v becomes %v: %v", before.Mode(), after, err)
		}
	}
}
