//go:build cgo

package sdl_test

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
)

func TestSDLsThreadDoesNotRender(t *testing.T) {
	t.Parallel()
	on(devicetest.PulseAudio(), versions(t)[0]).InChild(t, func(r *devicetest.Rig) {
		r.Start()
		threads := make(chan int, 1)
		out, err := backend.Open(r.Config, func(stereo []float32) {
			clear(stereo)
			select {
			case threads <- unix.Gettid():
			default:
			}
		})
		devicetest.Check(r, err)
		defer out.Close()
		for range 20 {
			if name := threadName(<-threads); name == "" || strings.HasPrefix(name, "SDLAudio") {
				r.Fatalf("the sound was rendered on the thread %q", name)
			}
		}
	})
}
