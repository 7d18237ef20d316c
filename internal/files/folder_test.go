package files

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"time"
)

func TestNamesInAnyLetterCase(t *testing.T) {
	tree := New(fstest.MapFS{"Game/MUSIC/É.wav": {}, "Game/music/é.WAV": {}, "Game/music/é.wav": {}, "Game/\xe9A": {}, "Game/\xe8A": {}})
	game := tree.Folder("Game")
	for name, want := range map[string][]string{
		"music/é.wav": {"Game/music/é.wav", "Game/music/é.WAV", "Game/MUSIC/É.wav"},
		"\xe9a":       {"Game/\xe9A"},
		"../Game":     nil,
	} {
		if got := game.Paths(name); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
	if got := tree.Folders("GAME/Music"); len(got) != 2 {
		t.Errorf("got %d folders, want 2", len(got))
	}
	if got := tree.Respell("game/MUSIC/é.WAV/Inside"); got != "Game/MUSIC/É.wav/Inside" {
		t.Errorf("got %q", got)
	}
}

func TestWhenAListingIsReused(t *testing.T) {
	precise, coarse := time.Unix(1e9, 5), time.Unix(1e9, 0)
	for name, c := range map[string]struct {
		modified time.Time
		entries  int
		reused   bool
	}{
		"a precise time":         {precise, 1, true},
		"whole seconds":          {coarse, 1, false},
		"no time":                {time.Time{}, 1, false},
		"large, whole seconds":   {coarse, largeFolder, true},
		"large, and has no time": {time.Time{}, largeFolder, true},
	} {
		fsys := fstest.MapFS{"dir": {Mode: fs.ModeDir, ModTime: c.modified}}
		for i := range c.entries {
			fsys[fmt.Sprint("dir/", i)] = &fstest.MapFile{}
		}
		tree := New(fsys)
		first := tree.Folder("dir")
		second := tree.Folder("dir")
		fsys["dir"].ModTime = c.modified.Add(time.Hour)
		changed := tree.Folder("dir")
		tree.Forget()
		same := func(a, b *Folder) bool { return &a.Entries[0] == &b.Entries[0] }
		if same(first, second) != c.reused || same(changed, second) || same(tree.Folder("dir"), changed) {
			t.Errorf("%s: reused is %v, and after a change %v", name, same(first, second), same(changed, second))
		}
	}
}

func TestAccentsInEitherNormalForm(t *testing.T) {
	forms := []string{"Th\u00e8me", "The\u0300me", "THE\u0300ME", "TH\u00c8ME"}
	for _, onDisk := range forms {
		folder := New(fstest.MapFS{onDisk + "/" + onDisk: {}, "Theme/Theme": {}}).Folder(".")
		for _, name := range forms {
			if got := folder.Paths(name + "/" + name); !slices.Equal(got, []string{onDisk + "/" + onDisk}) {
				t.Errorf("%+q leads to %+q, want %+q", name, got, onDisk)
			}
		}
	}
}
