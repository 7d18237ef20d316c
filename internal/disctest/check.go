package disctest

import (
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/soundtest"
)

// Samples reads source to its end.
func Samples(t testing.TB, source sound.Source) []int16 {
	t.Helper()
	all, err := soundtest.ReadAll(source)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// Hears fails the test unless source holds exactly the [Tone] of the given piece.
func Hears(t testing.TB, source sound.Source, piece string) {
	t.Helper()
	if got := Samples(t, source); !slices.Equal(got, Tone(piece)) {
		other := slices.IndexFunc(Pieces, func(p string) bool { return slices.Equal(got, Tone(p)) })
		t.Errorf("want %s, got %d samples, which are piece number %d", piece, len(got), other)
	}
}

// Refused fails the test unless err is one line that holds each of the words.
func Refused(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one line with %q, got: %v", word, err)
		}
	}
}
