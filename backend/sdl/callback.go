package sdl

import (
	"sync"
	"time"
	"unsafe"

	"github.com/goail/goail/backend/driver"
)

const frameSize = 4 * driver.Channels

// streams maps the number that SDL hands to the callbacks to the open stream. C may not hold a Go pointer.
var streams = struct {
	sync.Mutex // never held during a call to SDL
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

// onDemand is an SDL_AudioStreamCallback. It runs on SDL's audio thread.
func onDemand(id, handle uintptr, size int32) {
	s := streamByID(id)
	if s == nil {
		return
	}
	for frames := (int(size) + frameSize - 1) / frameSize; frames > 0; frames -= chunkFrames {
		n := min(frames, chunkFrames)
		s.pull(s.chunk[:n*driver.Channels])
		s.putArgs = [maxArguments]uintptr{handle, uintptr(unsafe.Pointer(&s.chunk)), uintptr(n * frameSize)}
		call(s.sdl.putStreamData, &s.putArgs)
	}
}

// onDestroy is an SDL_CleanupPropertyCallback. For a stream that is still registered it means that the host is inside
// SDL_Quit, which frees every stream. Taking calls holds that up until any call of ours has returned.
func onDestroy(id uintptr) {
	if s := streamByID(id); s != nil {
		calls.Lock()
		defer calls.Unlock()
		s.handle, s.quitAt = 0, time.Now()
	}
}
