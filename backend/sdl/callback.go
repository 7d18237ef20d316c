package sdl

import (
	"sync"
	"time"
	"unsafe"

	"github.com/goail/goail/backend/driver"
)

const (
	frameSize = 4 * driver.Channels

	// chunkFrames is the most that is pulled and handed to SDL at a time. It covers SDL's whole buffer at the highest latency.
	chunkFrames = driver.Rate / 2
)

// streams maps the number that SDL hands to the callbacks to the open stream. C may not hold a Go pointer.
var streams sync.Map

func streamByID(id uintptr) *stream {
	value, _ := streams.Load(id)
	s, _ := value.(*stream)
	return s
}

// onDemand is an SDL_AudioStreamCallback, which SDL calls on its audio thread when it needs more bytes.
func onDemand(id, handle uintptr, needed int32) {
	s := streamByID(id)
	if s == nil {
		return
	}
	for needed > 0 {
		frames := min((needed+frameSize-1)/frameSize, chunkFrames)
		s.pull(s.chunk[:frames*driver.Channels])
		s.putArgs = [maxArguments]uintptr{handle, uintptr(unsafe.Pointer(&s.chunk)), uintptr(frames * frameSize)}
		call(s.sdl.putStreamData, &s.putArgs)
		needed -= frames * frameSize
	}
}

// onDestroy is an SDL_CleanupPropertyCallback. If the stream is still registered, the host is inside SDL_Quit, which
// frees every stream. Taking the lock of shared makes SDL_Quit wait until any call of ours to SDL has returned.
func onDestroy(id uintptr) {
	if s := streamByID(id); s != nil {
		shared.Lock()
		defer shared.Unlock()
		s.handle, s.holdsAudio, s.quitAt = 0, false, time.Now()
	}
}
