// Package source finds the sound that a name means, on the command line and in scripts alike:
//
//	boom.wav                     a file
//	-                            standard input
//	SAMPLES.HQR:12               an entry of an archive
//	EN_000.VOX:5  EN_000.VOX:5.2 a line of dialogue, and its second part
//	LBA2.cue:2                   an audio track
//	LBA2.bin/LBA2/SAMPLES.HQR:12 a file or an entry inside a disc image
//	12  EN_000:5  TADPCM1        the game's effect, dialogue and music
//	@rain                        a built-in sound
package source

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/goail/goail/ail/disc"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/files"
	"github.com/goail/goail/internal/soundpack"
)

// A Library looks up names. It also remembers which files it has read, so that no command overwrites one of its own
// inputs. After a call of Game, several goroutines may open sounds at once.
type Library struct {
	dir       string // the folder that relative names start from
	gameDir   string
	gameNamed bool     // whether the user named the game's folder
	image     string   // the disc that the user named, or ""
	stdin     string   // the path of the copy of standard input, or ""
	tempDir   string   // the folder of that copy and of those of music, or "" until it is needed
	root      *os.Root // the only folder that may be read, or nil
	stat      func(path string) (fs.FileInfo, error)
	packs     *soundpack.Set // nil until a pack is needed and found
	tree      *files.Tree
	finder    *install.Finder
	game      *install.Game // nil until it is first needed
	inputs    *sync.Map     // the fs.FileInfo of each file that has been read, by path
}

// NewLibrary returns a Library for names relative to dir. The game is in gameDir, or in dir if
// gameDir is empty. Image is the game's disc, or empty to look for one in the game's folder.
// People also give the disc or the music folder as gameDir, so both of those are accepted. The caller must call Close.
func NewLibrary(dir, gameDir, image string) (*Library, error) {
	for _, path := range []string{gameDir, image} {
		if _, err := os.Stat(path); path != "" && err != nil {
			return nil, PathError(path, err)
		}
	}
	if info, err := os.Stat(gameDir); err == nil && info.Mode().IsRegular() {
		image = cmp.Or(image, gameDir)
		gameDir = filepath.Dir(gameDir)
	} else if strings.EqualFold(filepath.Base(gameDir), "music") {
		gameDir = filepath.Join(gameDir, "..")
	}
	l := &Library{
		dir: dir, gameDir: cmp.Or(gameDir, dir), gameNamed: gameDir != "", image: image,
		stat: os.Stat, tree: files.New(nil), finder: install.NewFinder(nil), inputs: new(sync.Map),
	}
	if image != "" {
		if _, err := l.OpenDisc(image); err != nil {
			return nil, err
		}
	}
	l.UseDisc("")
	return l, nil
}

// Confine keeps the library inside its folder from now on, whatever a name, a link or a cue sheet says. It forgets the game and
// the disc that it was given. It returns the folder as a file system, in which its paths then lie.
func (l *Library) Confine() (fs.FS, error) {
	root, err := os.OpenRoot(l.dir)
	if err != nil {
		return nil, err
	}
	*l = Library{
		dir: ".", gameDir: ".", root: root, stat: root.Stat, tree: files.New(root.FS()), finder: install.NewFinder(root.FS()),
		inputs: l.inputs, tempDir: l.tempDir,
	}
	return root.FS(), nil
}

// Close removes the temporary files, and releases the folder of a library that is confined.
func (l *Library) Close() {
	os.RemoveAll(l.tempDir)
	if l.root != nil {
		l.root.Close()
	}
}

// UseDisc makes an image or a cue sheet the game's disc. "" goes back to the one given to NewLibrary.
func (l *Library) UseDisc(path string) {
	l.finder.SetDiscImage(cmp.Or(path, l.image))
	l.game = nil
}

// Game examines the game's folder, and remembers the answer.
func (l *Library) Game() (*install.Game, error) {
	if l.game != nil {
		return l.game, nil
	}
	game, err := l.finder.Game(l.gameDir)
	if err != nil {
		return nil, err
	}
	if game.Disc != nil {
		l.addDiscInputs(game.Disc)
	}
	l.game = game
	return game, nil
}

// OpenDisc reads the image or cue sheet at path.
func (l *Library) OpenDisc(path string) (*disc.Disc, error) {
	d, err := disc.Open(l.tree, path)
	if err == nil {
		l.addDiscInputs(d)
	}
	return d, err
}

func (l *Library) addDiscInputs(d *disc.Disc) {
	l.AddInput(d.Image)
	l.AddInput(d.Sheet)
	for _, track := range d.Tracks {
		l.AddInput(track.File)
	}
}

// AddInput records that the file at path is an input. It does nothing if there is no such file.
func (l *Library) AddInput(path string) {
	if info, err := l.stat(path); err == nil {
		l.inputs.Store(path, info)
	}
}

// IsInput reports whether the file at path has been read, under that name or any other, or standard input is redirected from it.
func (l *Library) IsInput(path string) bool {
	target, _ := os.Stat(path)
	for _, input := range l.inputs.Range {
		if os.SameFile(input.(fs.FileInfo), target) {
			return true
		}
	}
	stdin, _ := os.Stdin.Stat()
	return os.SameFile(stdin, target)
}
