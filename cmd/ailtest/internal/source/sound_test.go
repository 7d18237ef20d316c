package source

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"
)

// longVorbis opens a chain that is a few runs long, and has damage in its second run.
func longVorbis(t *testing.T) *Sound {
	short, err := os.ReadFile("../../../../testdata/sweep.ogg")
	if err != nil {
		t.Fatal(err)
	}
	data := bytes.Repeat(short, 18)
	clear(data[5*len(short)+6000:][:100])
	s, err := OpenParts([][]byte{data})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachGivesWhatReadGives(t *testing.T) {
	s := longVorbis(t)
	want := make([]int16, 2*s.Frames)
	if frames, err := s.Read(want); int64(frames) != s.Frames || frames < 4*runFrames {
		t.Fatalf("read %d of %d frames: %v", frames, s.Frames, err)
	}
	if got, err := longVorbis(t).ReadAll(); err != nil || !slices.Equal(got, want) {
		t.Errorf("the sound differs: %v", err)
	}
}

func TestAnErrorFromTheUserStopsTheDecoding(t *testing.T) {
	errFull, calls := errors.New("the disk is full"), 0
	err := longVorbis(t).each(func([]int16) error {
		calls++
		return errFull
	})
	if !errors.Is(err, errFull) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestASoundThatIsShorterThanItsLengthIsAnError(t *testing.T) {
	s := longVorbis(t)
	s.Frames += 7
	const want = "a line of dialogue: it ends 7 frames before its stated length"
	if _, err := s.ReadAll(); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
