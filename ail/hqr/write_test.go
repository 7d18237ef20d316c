package hqr

import (
	"bytes"
	"errors"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// split is the reverse of the joining in readJoined.
func split(joined string) [][]byte { return bytes.Split([]byte(joined), []byte("|")) }

func TestRewrite(t *testing.T) {
	effects := []string{stored("zero"), "", part(9, 2, compressed), part(1, 7, "unknown method")}
	// In this archive entry 1 points at the data of entry 0.
	shared := build(stored("both"), "")
	copy(shared[offsetSize:], shared[:offsetSize])
	for name, test := range map[string]struct {
		kind    Kind
		file    []byte
		changes map[int][][]byte
		want    []byte
	}{
		"no change":           {HQR, build(effects...), nil, build(effects...)},
		"replace":             {HQR, build(effects...), map[int][][]byte{0: split("new")}, build(stored("new"), "", effects[2], effects[3])},
		"add and remove":      {HQR, build(effects...), map[int][][]byte{1: split("a"), 3: nil, 5: split("b")}, build(effects[0], stored("a"), effects[2], "", "", stored("b"))},
		"shared data":         {HQR, shared, nil, shared},
		"replace shared data": {HQR, shared, map[int][][]byte{0: split("new")}, build(stored("new"), stored("both"))},
		"dialogue": {
			VOX, build("", stored("\x07a")+stored("\x00b")), map[int][][]byte{0: split("Rx|Ry")},
			build(stored("\x01x")+stored("\x00y"), stored("\x07a")+stored("\x00b")),
		},
	} {
		archive, err := open(test.file, test.kind)
		if err != nil {
			t.Fatal(err)
		}
		var got bytes.Buffer
		if err := archive.Rewrite(&got, test.changes); err != nil || !bytes.Equal(got.Bytes(), test.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got.Bytes(), err, test.want)
		}
	}
}

func TestWriteRefusesBeforeWriting(t *testing.T) {
	for name, test := range map[string]struct {
		kind    Kind
		entries map[int][][]byte
		want    error
	}{
		"no entry 0":         {HQR, map[int][][]byte{1: split("a")}, ErrFormat},
		"an effect in parts": {HQR, map[int][][]byte{0: split("a|b")}, ErrFormat},
		"an empty part":      {VOX, map[int][][]byte{0: split("a|")}, ErrFormat},
		"a negative index":   {VOX, map[int][][]byte{-1: split("a")}, ErrFormat},
		"too many entries":   {VOX, map[int][][]byte{MaxEntries: split("a")}, ErrTooLarge},
		"too many parts":     {VOX, map[int][][]byte{0: split(strings.Repeat("a|", MaxParts) + "a")}, ErrTooLarge},
		"too many bytes":     {HQR, map[int][][]byte{0: {make([]byte, MaxEntrySize+1)}}, ErrTooLarge},
	} {
		var file bytes.Buffer
		if err := Write(&file, test.kind, test.entries); !errors.Is(err, test.want) || file.Len() > 0 {
			t.Errorf("%s: got %v after %d bytes; want %q", name, err, file.Len(), test.want)
		}
	}
}

// Writing an archive and then changing it gives the same file as writing the result directly.
func TestRewriteProperty(t *testing.T) {
	line := rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 1, 20), 0, 3)
	lines := rapid.MapOf(rapid.IntRange(0, 12), line)
	rapid.Check(t, func(t *rapid.T) {
		entries, changes := lines.Draw(t, "entries"), lines.Draw(t, "changes")
		var first, got, want bytes.Buffer
		if err := Write(&first, VOX, entries); err != nil {
			t.Fatal(err)
		}
		archive, err := open(first.Bytes(), VOX)
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(entries, changes)
		if err := errors.Join(archive.Rewrite(&got, changes), Write(&want, VOX, entries)); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(got.Bytes(), want.Bytes()) {
			t.Fatalf("got %q; want %q", got.Bytes(), want.Bytes())
		}
	})
}
