//go:build !linux || !cgo

package sdl

// demandCallback returns the SDL_AudioStreamCallback for all streams. It enters Go, and renders on SDL's audio thread.
func demandCallback(*library) (uintptr, error) {
	demand, _ := callbacks()
	return demand, nil
}
