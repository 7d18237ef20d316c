package soundpack

import (
	"cmp"
	"errors"
	"hash/maphash"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/files"
	"github.com/goail/goail/internal/packfile"
)

// headSize is how many bytes of each dubbed line are read to make the index. Reading the lines whole would
// take hundreds of megabytes, and their sizes alone are often equal.
const headSize = 1024

// indexers is how many banks are indexed at once. Slow storage answers several requests in about the time of one.
const indexers = 8

// maxWait is the longest that a line holds the game up while the index is being made.
const maxWait = 2 * time.Second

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
	parts atomic.Pointer[[]fingerprint] // It is nil until the line has been read whole.
}

// originals is what the game's archives say about the sounds that the packs replace.
type originals struct {
	// unfound has the sounds whose archive has not been found, by the archive's name. Only openArchives uses it.
	unfound map[string][]*Sound
	game    *install.Game
	shared  map[int]*Sound // The replacement for each effect that has the same data as a replaced one.

	indexing atomic.Int32 // The number of banks that are still to be indexed.
	closed   atomic.Bool

	lastLine atomic.Pointer[original] // The line that was played last, or nil if that is not replaced.

	mu    sync.Mutex                  // It guards lines, and is not held while a file is read.
	lines map[fingerprint][]*original // By the head of the first part.
}

// Archive returns the name of the game's file that holds an effect or a line.
func (key Key) Archive() (name string, kind hqr.Kind) {
	if key.Folder == packfile.Effects {
		return "SAMPLES.HQR", hqr.HQR
	}
	return "VOX/" + key.Name + ".VOX", hqr.VOX
}

// openArchives opens the archives that have not been found yet, on the caller's thread, because that may ask the host for
// its disc image. Goroutines then make the index of dialogue, which takes seconds on a slow disk.
// An archive that cannot be read is passed over: the game cannot play from it either.
func (s *Set) openArchives() {
	o := &s.originals
	if len(o.unfound) == 0 {
		return
	}
	game, err := s.config.Finder.Game(s.config.GameDir)
	if err != nil {
		return
	}
	o.game = game
	turns := make(chan struct{}, indexers)
	for name, sounds := range o.unfound {
		file, err := game.OpenFile(name)
		if err != nil {
			continue
		}
		delete(o.unfound, name)
		if sounds[0].Folder == packfile.Effects {
			o.findShared(file, sounds)
			continue
		}
		o.indexing.Add(1)
		go func() {
			turns <- struct{}{}
			o.index(file, sounds)
			<-turns
			o.indexing.Add(-1)
		}()
	}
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
	buffer := make([]byte, headSize*5/4)
	for _, sound := range lines {
		if o.closed.Load() {
			return
		}
		if size, head, err := archive.Head(sound.Number, buffer); err == nil {
			key := fingerprintOf(size, head[:min(len(head), headSize)])
			o.mu.Lock()
			o.lines[key] = append(o.lines[key], &original{sound: sound})
			o.mu.Unlock()
		}
	}
}

// awaitIndex calls found every millisecond until it returns true or the index is whole. It reports whether that happened
// within the timeout.
func (o *originals) awaitIndex(timeout time.Duration, found func() bool) bool {
	for began := time.Now(); time.Since(began) < timeout; time.Sleep(time.Millisecond) {
		if isWhole := o.indexing.Load() == 0; found() || isWhole {
			return true
		}
	}
	return false
}

// Close stops the making of the index, and waits for the archives to be closed. The Set may be nil.
func (s *Set) Close(timeout time.Duration) error {
	if s == nil {
		return nil
	}
	s.originals.closed.Store(true)
	if !s.originals.awaitIndex(timeout, func() bool { return false }) {
		return errors.New("a read of the game's dialogue has stalled")
	}
	return nil
}

// Effect returns the replacement for an effect, or nil: its own, or else that of an effect with the same data.
func (s *Set) Effect(number int) *Sound {
	// The engine may have mounted the disc image that holds the archives after the packs were loaded.
	s.secondLook.Do(s.openArchives)
	return cmp.Or(s.sounds[Key{Folder: packfile.Effects, Number: number}], s.originals.shared[number])
}

// line returns the replacement for the line that data is a part of, or nil. A later part
// is known only after its first part, which is how the engine plays them.
func (s *Set) line(data []byte) (sound *Sound, isLaterPart bool) {
	s.secondLook.Do(s.openArchives)
	o, whole := &s.originals, fingerprintOf(len(data), data)
	if last := o.lastLine.Load(); last != nil && slices.Index(*last.parts.Load(), whole) > 0 {
		return last.sound, true
	}
	if s.config.Offline { // The answer must not depend on how far the index has come.
		o.awaitIndex(math.MaxInt64, func() bool { return false })
	}
	head := fingerprintOf(len(data), data[:min(len(data), headSize)])
	if !o.awaitIndex(maxWait, func() bool { sound = s.findLine(head, whole); return sound != nil }) {
		s.config.Report(errors.New("the original of a line plays, because the game's dialogue is still being read from a slow disk"))
	}
	return sound, false
}

// findLine returns the replacement for the indexed line whose first part has this head and content, or nil. It sets lastLine.
func (s *Set) findLine(head, whole fingerprint) (sound *Sound) {
	o := &s.originals
	o.mu.Lock()
	candidates := o.lines[head]
	o.mu.Unlock()
	var found *original
	for _, line := range candidates {
		if parts := line.parts.Load(); parts == nil || *parts == nil { // A read that failed is tried again.
			line.parts.Store(new(o.readParts(line.sound.Key)))
		}
		// Several lines may hold the same recording. The later pack then wins, as it does for one line.
		if slices.Index(*line.parts.Load(), whole) == 0 && (sound == nil || files.Fold(s.Path(line.sound)) > files.Fold(s.Path(sound))) {
			found, sound = line, line.sound
		}
	}
	o.lastLine.Store(found)
	return sound
}

// readParts returns the fingerprints of a line's parts, or nil if it cannot be read.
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
