package sdl

import (
	"sync"
	"time"
	"unsafe"

	"github.com/goail/goail/backend/driver"
)

const (
	frameSize = 4 * driver.Channels

	// chunkFrames is the most that is pulled and handed to SDL at a time.
	chunkFrames = 1024
)

// A chunk holds interleaved frames on their way to SDL.
type chunk [chunkFrames * driver.Channels]float32

// streams maps the number that SDL hands to the callbacks to the open stream. C may not hold a Go pointer.
var streams = struct {
	sync.Mutex // This guards byID. It is never held during a call to SDL.
	byID       map[uintptr]*stream
}{byID: map[uintptr]*stream{}}

func (s *stream) register() {
	streams.Lock()
	defer streams.Unlock()
	streams.byID[s.id] = s
}

func (s *stream) unregister() {
	streams.Lock()
	defer streams.Unlock()
	delete(streams.byID, s.id)
}

func streamByID(id uintptr) *stream {
	streams.Lock()
	defer streams.Unlock()
	return streams.byID[id]
}

// render fills the start of dst with enough whole frames to cover bytes, or with as many as fit. It returns their size
// in bytes.
func (s *stream) render(dst *chunk, bytes int32) int32 {
	frames := min((bytes+frameSize-1)/frameSize, chunkFrames)
	s.pull(dst[:frames*driver.Channels])
	return frames * frameSize
}

// onDemand is an SDL_AudioStreamCallback, which SDL calls on its audio thread when it needs more bytes.
// On Linux with cgo, relay_linux.go takes its place.
func onDemand(id, handle uintptr, needed int32) {
	s := streamByID(id)
	if s == nil {
		return
	}
	for needed > 0 {
		rendered := s.render(&s.chunk, needed)
		s.putArgs = [maxArguments]uintptr{handle, uintptr(unsafe.Pointer(&s.chunk)), uintptr(rendered)}
		call(s.sdl.putStreamData, &s.putArgs)
		needed -= rendered
	}
}

// onDestroy is an SDL_CleanupPropertyCallback. If the stream is still registered, the host is inside SDL_Quit, which
// frees every stream. Taking the lock of shared makes SDL_Quit wait until any call of ours to SDL has returned.
func onDestroy(id uintptr) {
	if s := streamByID(id); s != nil {
		shared.Lock()
		defer shared.Unlock()
		s.handle, s.quitAt = 0, time.Now()
	}
}
