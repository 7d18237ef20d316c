package disctest

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goail/goail/internal/signal"
)

// PieceSectors is the length of every piece of music, and PieceFrames the same in frames.
const (
	PieceSectors = 4
	PieceFrames  = PieceSectors * SectorFrames
)

// Pieces are the game's music, in the engine's order. The first seven are the
// Brazilian disc's audio tracks.
var Pieces = strings.Fields(`TADPCM1 TADPCM2 TADPCM3 TADPCM4 TADPCM5 JADPCM01 TADPCM6
	JADPCM02 JADPCM03 JADPCM04 JADPCM05 JADPCM06 JADPCM07 JADPCM08 JADPCM09 JADPCM10
	JADPCM11 JADPCM12 JADPCM13 JADPCM14 JADPCM15 JADPCM16 JADPCM17 JADPCM18 LOGADPCM`)

// Tone returns one of Pieces as 44.1 kHz stereo: a tone that no other piece has.
func Tone(piece string) []int16 {
	hz := float64(300 + 100*slices.Index(Pieces, piece))
	samples := make([]int16, 0, 2*PieceFrames)
	for i := range PieceFrames {
		level := int16(16000 * math.Sin(2*math.Pi*hz*float64(i)/44100))
		samples = append(samples, level, level/2)
	}
	return samples
}

// Bytes returns samples as raw audio.
func Bytes(samples []int16, order binary.ByteOrder) []byte {
	return signal.Must(binary.Append(nil, order, samples))
}

// WAV returns a WAV file of 44.1 kHz stereo samples.
func WAV(samples []int16) []byte { return signal.WAV(44100, 2, samples) }

// Files maps slash paths to content.
type Files map[string][]byte

// With returns a copy of f to which more is added, in the folder dir.
func (f Files) With(dir string, more Files) Files {
	all := Files{}
	maps.Copy(all, f)
	for name, data := range more {
		all[path.Join(dir, name)] = data
	}
	return all
}

// FS returns the files as a file system in memory.
func (f Files) FS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// Write puts the files in a temporary folder, and returns its path.
func (f Files) Write(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, f.FS()); err != nil {
		t.Fatal(err)
	}
	return dir
}

// CD describes a disc of the game.
type CD struct {
	Root        string   // the game's folder in the image; "" for the root
	AudioTracks []string // the pieces that are audio tracks; the others are files
	Missing     []string // the pieces that it lacks
	Extra       Files    // more files, under Root
	Mode2       bool
	BigEndian   bool
}

// The retail discs.
var (
	European  = CD{Root: "LBA2", AudioTracks: []string{"TADPCM6"}}
	US        = CD{Root: "TWINSEN", AudioTracks: Pieces[1:7], Missing: []string{"TADPCM1"}}
	Brazilian = CD{Root: "TWINSEN", AudioTracks: Pieces[:7]}
)

// ISO returns the disc's data track as a cooked image.
func (c CD) ISO() []byte {
	game := c.Extra.With("", Files{"LBA2.HQR": []byte("marker")})
	for _, piece := range Pieces {
		if !slices.Contains(c.AudioTracks, piece) && !slices.Contains(c.Missing, piece) {
			game["MUSIC/"+piece+".WAV"] = WAV(Tone(piece))
		}
	}
	return ISO(Files{}.With(c.Root, game))
}

// Rip returns the whole disc as DISC.bin and DISC.cue.
func (c CD) Rip() Files {
	mode, order := 1, binary.ByteOrder(binary.LittleEndian)
	if c.Mode2 {
		mode = 2
	}
	if c.BigEndian {
		order = binary.BigEndian
	}
	image := Raw(c.ISO(), mode)
	cue := fmt.Appendf(nil, "FILE \"DISC.bin\" BINARY\n  TRACK 01 MODE%d/2352\n    INDEX 01 00:00:00\n", mode)
	for i, piece := range c.AudioTracks {
		cue = fmt.Appendf(cue, "  TRACK %02d AUDIO\n    INDEX 01 %s\n", i+2, Time(len(image)/RawSector))
		image = append(image, Bytes(Tone(piece), order)...)
	}
	return Files{"DISC.bin": image, "DISC.cue": cue}
}

// CloneCD returns the whole disc as DISC.img and DISC.ccd. Version 3 of the
// control file has [TRACK] sections, and version 2 does not.
func (c CD) CloneCD(version int) Files {
	image := c.Rip()["DISC.bin"]
	tracks, end := len(c.AudioTracks)+1, len(image)/RawSector
	ccd := fmt.Appendf(nil, "[CloneCD]\nVersion=%d\n[Disc]\nTocEntries=%d\nSessions=1\n[Session 1]\nPreGapMode=1\n", version, tracks+3)
	entries := [][3]int{{0xa0, 4, 4350}, {0xa1, 0, 4500*tracks - 150}, {0xa2, 0, end}, {1, 4, 0}} // Point, Control and PLBA
	sections := []byte("[TRACK 1]\nMODE=1\nINDEX 1=0\n")
	for track := 2; track <= tracks; track++ {
		start := end - (tracks-track+1)*PieceSectors
		entries = append(entries, [3]int{track, 0, start})
		sections = fmt.Appendf(sections, "[TRACK %d]\nMODE=0\nINDEX 1=%d\n", track, start)
	}
	for i, e := range entries {
		ccd = fmt.Appendf(ccd, "[Entry %d]\nSession=1\nPoint=0x%02x\nControl=0x%02x\nALBA=-150\nPLBA=%d\n", i, e[0], e[1], e[2])
	}
	if version >= 3 {
		ccd = append(ccd, sections...)
	}
	return Files{"DISC.img": image, "DISC.ccd": ccd}
}

// GOG returns the disc, which must have one audio track, as GOG sells it. Here
// and in [Steam], a file named .ogg really holds WAV. That plays, because a
// format is recognised by its content.
func (c CD) GOG() Files {
	return Files{
		"LBA2.GOG": Raw(c.ISO(), 1),
		"LBA2.OGG": WAV(Tone(c.AudioTracks[0])),
		"LBA2.DAT": []byte("FILE \"LBA2.GOG\" BINARY\r\n  TRACK 01 MODE1/2352\r\n    INDEX 01 00:00:00\r\n" +
			"FILE \"LBA2.OGG\" MP3\r\n  TRACK 02 AUDIO\r\n    INDEX 01 00:00:00\r\n"),
	}
}

// Steam returns the music of the Steam release.
func Steam() Files {
	files := Files{}
	for _, piece := range Pieces {
		name := strings.ToLower(strings.Replace(piece, "TADPCM", "track", 1))
		files["Common/Music/"+name+".ogg"] = WAV(Tone(piece))
	}
	return files
}

// Loose returns every piece as a WAV file in a music folder.
func Loose() Files {
	files := Files{}
	for _, piece := range Pieces {
		files["music/"+piece+".WAV"] = WAV(Tone(piece))
	}
	return files
}
