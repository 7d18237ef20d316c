package recorder

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"io"
	"log/slog"
	"strings"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/internal/memory"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/ail/videoaudio"
)

const (
	soundKey, replacementKey = "sound", "replacement"
	// soundtracksName is the one file that all the pushes of cutscene sound are appended to.
	soundtracksName = soundsDir + "/cutscenes.raw"
)

// A file is something to append to a file of the sounds folder.
type file struct {
	name    string // It is relative to the script.
	content io.WriterTo
	music   bool // Content is read from the game's own files, which may take long, and not from memory.
}

// A fingerprint tells two byte slices apart without keeping them.
type fingerprint struct {
	hash uint64
	size int
}

var seed = maphash.MakeSeed()

func fingerprintOf(data []byte) fingerprint {
	return fingerprint{maphash.Bytes(seed, data), len(data)}
}

// sounds knows what has been stored, so that each sound is stored once.
type sounds struct {
	names           map[any]string        // The stored files, by a fingerprint, a music's key or a sheetKey.
	pushes          map[fingerprint]int64 // The offset of each push in the file of soundtracks.
	soundtracksSize int64

	queued      []file // The files that have not been written yet.
	queuedBytes int    // How much memory they hold.
}

// A sheetKey stands for the cue sheet of the stored music with that name.
type sheetKey string

func newSounds() sounds { return sounds{names: map[any]string{}, pushes: map[fingerprint]int64{}} }

// store queues a file unless one with that key is stored, and returns its name.
func (s *sounds) store(key any, extension string, f file, size int) string {
	if s.names[key] == "" {
		f.name = fmt.Sprintf("%s/%04d%s", soundsDir, len(s.names)+1, extension)
		s.names[key] = f.name
		s.queued = append(s.queued, f)
		s.queuedBytes += size
	}
	return s.names[key]
}

// StoreSample stores the files of a sample, and returns the argument that names them.
func (r *Recorder) StoreSample(files [][]byte) slog.Attr {
	if r == nil {
		return slog.Attr{}
	}
	names := make([]string, len(files))
	for i, data := range files {
		key, isNew := fingerprintOf(data), false
		r.enqueue(func() { names[i], isNew = r.sounds.names[key], r.sounds.names[key] == "" })
		if isNew {
			// The copy is made between the two steps, so that the lock is not held for that long.
			extension, content := extensionOf(data), bytes.NewReader(memory.Clone(data))
			r.enqueue(func() { names[i] = r.sounds.store(key, extension, file{content: content}, len(data)) })
		}
	}
	return slog.String(soundKey, strings.Join(names, ","))
}

// extensionOf returns the extension that lets other programs open a stored sample.
func extensionOf(data []byte) string {
	source, err := sound.OpenBytes(data)
	if err != nil {
		return ".bin"
	}
	return source.Info().Extension()
}

// StoreMusic stores a piece of music, and returns the argument that names it. For a CD track that is the name of a cue
// sheet which has the music as track 2, because PlayCD plays nothing but tracks.
func (r *Recorder) StoreMusic(content install.Content, isTrack bool) slog.Attr {
	var name string
	r.enqueue(func() {
		name = r.sounds.store(content.Key, content.Ext, file{content: content, music: true}, 0)
		if isTrack {
			sheet := fmt.Sprintf("FILE \"%s\" WAVE\n  TRACK 02 AUDIO\n    INDEX 01 00:00:00\n", strings.TrimPrefix(name, soundsDir+"/"))
			name = r.sounds.store(sheetKey(name), ".cue", file{content: strings.NewReader(sheet)}, len(sheet))
		}
	})
	return slog.String(soundKey, name)
}

// StoreReplacement stores the files that replace a sample, and returns the argument that names them. With no files, that is left out.
func (r *Recorder) StoreReplacement(files []*install.Music) slog.Attr {
	names := make([]string, len(files))
	for i, music := range files {
		names[i] = r.StoreMusic(music.Content, false).Value.String()
	}
	return slog.String(replacementKey, strings.Join(names, ","))
}

// StorePush stores a push of cutscene sound, and returns the arguments that say where it is.
// A push that is too large for any soundtrack is dropped whatever it holds, so it is not stored.
func (r *Recorder) StorePush(data []byte) (args []slog.Attr) {
	if r == nil || len(data) > videoaudio.MaxQueued {
		return nil
	}
	key, content := fingerprintOf(data), bytes.NewReader(memory.Clone(data))
	r.enqueue(func() {
		s := &r.sounds
		if _, isStored := s.pushes[key]; !isStored {
			s.pushes[key] = s.soundtracksSize
			s.soundtracksSize += int64(len(data))
			s.queued = append(s.queued, file{name: soundtracksName, content: content})
			s.queuedBytes += len(data)
		}
		args = []slog.Attr{slog.String(soundKey, soundtracksName), slog.Int64("offset", s.pushes[key])}
	})
	return args
}
