package backend

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/backend/driver"
)

// stubDriver counts the attempts to open it.
type stubDriver struct {
	name  string
	err   error
	opens int
}

func (d *stubDriver) Name() string { return d.name }

func (d *stubDriver) Open(time.Duration, func([]float32)) (driver.Stream, error) {
	d.opens++
	return nil, d.err
}

func TestServerStepsAsideOnlyWhenThatIsSafe(t *testing.T) {
	absent := errors.New("no server")
	for _, c := range []struct {
		other      string
		serverErrs []error
		wantOpens  int
	}{
		{"oto", []error{nil}, 0},
		{"oto", []error{absent, nil}, 1},
		{"oto", []error{nil, absent}, 0},
		{"oto", []error{driver.ErrNoAnswer}, 0},
		{"oto", []error{driver.ErrNoDevice}, 1},
		{"sdl", []error{driver.ErrNoDevice}, 0},
		{"sdl", []error{absent}, 1},
	} {
		server, other := &stubDriver{name: "pulse"}, &stubDriver{name: c.other}
		both := &serverFirst{server: server, other: other}
		for _, server.err = range c.serverErrs {
			before := other.opens
			if _, err := both.Open(0, nil); other.opens == before && !errors.Is(err, server.err) {
				t.Errorf("got %v, want %v", err, server.err)
			}
		}
		if other.opens != c.wantOpens {
			t.Errorf("after %v, %s was opened %d times, want %d", c.serverErrs, c.other, other.opens, c.wantOpens)
		}
	}
}

func TestDefaultAndNamed(t *testing.T) {
	defer func(saved []Driver) { built = saved }(built)
	built = []Driver{&stubDriver{name: "pulse"}, &stubDriver{name: "sdl"}}
	usual := "sdl"
	if runtime.GOOS == "linux" {
		usual = "auto"
	}
	for variable, want := range map[string]string{"": usual, "alsa": "sdl"} {
		t.Setenv("SDL_AUDIO_DRIVER", variable)
		if d, err := Named("auto"); err != nil || d.Name() != want {
			t.Errorf("with SDL_AUDIO_DRIVER=%s the default is %v, %v; want %s", variable, d, err, want)
		}
	}
	for _, name := range []string{"Pulse", "sdl", "NULL", "own"} {
		if d, err := Named(name, &stubDriver{name: "own"}); err != nil || d.Name() != strings.ToLower(name) {
			t.Errorf("%s gives %v, %v", name, d, err)
		}
	}
	if _, err := Named("oto"); err == nil || !strings.HasSuffix(err.Error(), "auto, pulse, sdl, null") {
		t.Errorf("got %v", err)
	}
}
