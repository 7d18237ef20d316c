package soundpack

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/packfile"
)

// headSize is how many bytes of each dubbed line are read to make the index. Reading the lines whole would
// take hundreds of megabytes, and their sizes alone are often equal.
const headSize = 1024

var seed = maphash.MakeSeed()

// A fingerprint stands for a part of dialogue, or for its head. It leaves out the first byte, which the engine overwrites.
type fingerprint struct {
	size int
	hash uint64
}

func fingerprintOf(size int, data []byte) fingerprint {
	return fingerprint{size, maphash.Bytes(seed, data[min(1, len(data)):])}
}

// An original is a line of the game's dialogue that a pack replaces.
type original struct {
	sound *Sound
	parts []fingerprint // It is nil until the line has been read whole.
}

// originals is what the game's archives say about the sounds that the packs replace.
type originals struct {
	// missing has the sounds whose archive has not been found, by the archive's name. Only openArchives uses it.
	missing map[string][]*Sound
	game    *install.Game
	shared  map[int]*Sound // The replacement for each effect that has the same data as a replaced one.

	// mu guards the fields below, and the parts of each original.
	mu       sync.Mutex
	indexed  chan struct{}               // It is closed when the goroutines that fill lines have ended.
	lines    map[fingerprint][]*original // By the head of the first part.
	speaking *original                   // The line that was played last, or nil if that is not replaced.
}

// Archive returns the name of the game's file that holds an effect or a line.
func (key Key) Archive() (name string, kind hqr.Kind) {
	if key.Folder == packfile.Effects {
		return "SAMPLES.HQR", hqr.HQR
	}
	return "VOX/" + key.Name + ".VOX", hqr.VOX
}

// openArchives opens the archives that are still missing, on the caller's thread, because that may ask the host for
// its disc image. A goroutine then makes the index of dialogue, which takes seconds on a slow disk.
// An archive that cannot be read is passed over: the game cannot play from it either.
func (s *Set) openArchives() {
	o := &s.originals
	if len(o.missing) == 0 {
		return
	}
	game, err := s.config.Finder.Game(s.config.GameDir)
	if err != nil {
		return
	}
	o.game = game
	banks := map[*install.File][]*Sound{}
	for name, sounds := range o.missing {
		file, err := game.OpenFile(name)
		if err != nil {
			continue
		}
		delete(o.missing, name)
		if sounds[0].Folder == packfile.Effects {
			o.findShared(file, sounds)
		} else {
			banks[file] = sounds
		}
	}

	o.mu.Lock()
	defer o.mu.Unlock()
	previous, indexed := o.indexed, make(chan struct{})
	o.indexed = indexed
	go func() {
		defer close(indexed)
		for file, sounds := range banks {
			o.index(file, sounds)
		}
		<-previous
	}()
}

// findShared fills shared from SAMPLES.HQR, and closes that.
func (o *originals) findShared(file *install.File, effects []*Sound) {
	defer file.Close()
	if archive, err := hqr.NewReader(file, file.Size(), hqr.HQR); err == nil {
		for _, sound := range effects {
			for _, number := range archive.Sharing(sound.Number) {
				o.shared[number] = sound
			}
		}
	}
}

// index adds the replaced lines of one bank to lines, and closes the bank.
func (o *originals) index(file *install.File, lines []*Sound) {
	defer file.Close()
	archive, err := hqr.NewReader(file, file.Size(), hqr.VOX)
	if err != nil {
		return
	}
	for _, sound := range lines {
		if size, head, err := archive.Head(sound.Number, headSize); err == nil {
			key := fingerprintOf(size, head)
			o.mu.Lock()
			o.lines[key] = append(o.lines[key], &original{sound: sound})
			o.mu.Unlock()
		}
	}
}

// Indexed returns a channel that is closed once the Set has no goroutine and no open file.
func (s *Set) Indexed() <-chan struct{} {
	s.originals.mu.Lock()
	defer s.originals.mu.Unlock()
	return s.originals.indexed
}

// Effect returns the replacement for an effect, or nil: its own, or else that of an effect with the same data.
func (s *Set) Effect(number int) *Sound {
	// The engine may have mounted the disc image that holds the archives after the packs were loaded.
	s.retry.Do(s.openArchives)
	return cmp.Or(s.sounds[Key{Folder: packfile.Effects, Number: number}], s.originals.shared[number])
}

// line returns the replacement for the line that data is a part of, or nil. A later part
// is known only after its first part, which is how the engine plays them.
func (s *Set) line(data []byte) (sound *Sound, isLaterPart bool) {
	s.retry.Do(s.openArchives)
	<-s.Indexed()
	o, whole := &s.originals, fingerprintOf(len(data), data)
	o.mu.Lock()
	defer o.mu.Unlock()
	if line := o.speaking; line != nil && whole != line.parts[0] && slices.Contains(line.parts, whole) {
		return line.sound, true
	}
	o.speaking = nil
	for _, line := range o.lines[fingerprintOf(len(data), data[:min(len(data), headSize)])] {
		if line.parts == nil {
			line.parts = o.readParts(line.sound.Key)
		}
		// Several lines may hold the same recording. The later pack then wins, as it does for one line.
		if len(line.parts) > 0 && line.parts[0] == whole && (o.speaking == nil || s.wins(line.sound, o.speaking.sound)) {
			o.speaking, sound = line, line.sound
		}
	}
	return sound, false
}

// wins reports whether a comes after b, by pack and then by path.
func (s *Set) wins(a, b *Sound) bool {
	return cmp.Or(slices.Index(s.Packs, a.Pack)-slices.Index(s.Packs, b.Pack), cmp.Compare(s.Path(a), s.Path(b))) > 0
}

// readParts returns the fingerprints of a line's parts, or nil if it cannot be read now.
func (o *originals) readParts(key Key) (fingerprints []fingerprint) {
	name, kind := key.Archive()
	file, err := o.game.OpenFile(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	archive, err := hqr.NewReader(file, file.Size(), kind)
	if err != nil {
		return nil
	}
	parts, _ := archive.Entry(key.Number)
	for _, part := range parts {
		fingerprints = append(fingerprints, fingerprintOf(len(part), part))
	}
	return fingerprints
}
