//go:build linux || darwin

package install_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/disctest"
)

func TestPipesAreNeverOpened(t *testing.T) {
	dir := files{"game/music/x": nil}.With("game", disctest.European.GOG()).Write(t)
	t.Chdir(filepath.Join(dir, "game"))
	err := os.Remove("LBA2.OGG")
	for _, name := range []string{"music/TADPCM6.WAV", "LBA2.OGG", "A.bin", "A.cue", "pipe"} {
		err = errors.Join(err, syscall.Mkfifo(name, 0o600))
	}
	sub, subErr := fs.Sub(os.DirFS(dir), "game")
	if err = errors.Join(err, subErr); err != nil {
		t.Fatal(err)
	}
	for _, fsys := range []fs.FS{nil, os.DirFS("."), sub} {
		f := install.NewFinder(fsys)
		absent(t, f, "music/TADPCM6.WAV", "TADPCM6.WAV: not a regular file", "LBA2.OGG: not a regular file")
		absent(t, f, "pipe/music/TADPCM1.WAV")
		plays(t, f, "music/TADPCM1.WAV", "TADPCM1")
		f.SetDiscImage("A.cue")
		absent(t, f, "music/TADPCM1.WAV", "not a regular file")
	}
}

func TestLinksAreFollowed(t *testing.T) {
	dir := files{"game/bin/x": nil, "game/music/x": nil, "store/a": wav("TADPCM1")}.With("store", disctest.US.Rip()).Write(t)
	t.Chdir(dir)
	for link, target := range map[string]string{
		"game/music/tadpcm1.wav": "store/a", "game/DISC.bin": "store/DISC.bin", "game/DISC.cue": "store/DISC.cue",
		"game/music/TADPCM2.WAV": "nothing", "shortcut": "game/bin",
	} {
		if err := os.Symlink(filepath.Join(dir, target), link); err != nil {
			t.Fatal(err)
		}
	}
	f := install.NewFinder(nil)
	plays(t, f, "game/music/TADPCM2.WAV", "TADPCM2")
	plays(t, f, "shortcut/../music/TADPCM1.WAV", "TADPCM1")
	t.Chdir(filepath.Join(dir, "shortcut"))
	plays(t, f, "../music/TADPCM1.WAV", "TADPCM1")
}
