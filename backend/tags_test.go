package backend_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/internal/need"
)

func TestBuildLinksOnlyItsDriver(t *testing.T) {
	need.Program(t, "go")
	const (
		pulseDriver, otoDriver, sdlDriver = "github.com/goail/goail/backend/pulse", "github.com/goail/goail/backend/oto", "github.com/goail/goail/backend/sdl"
		oto, purego                       = "github.com/ebitengine/oto/v3", "github.com/ebitengine/purego"
	)
	for _, c := range []struct {
		system, cgo, tags string
		want              []string
	}{
		{"linux", "0", "", []string{pulseDriver, otoDriver, oto, purego}},
		{"android", "0", "", []string{pulseDriver, otoDriver}}, // Oto and purego do not compile there without cgo.
		{"linux", "0", "ail_pulse", []string{pulseDriver}},
		{"linux", "0", "ail_oto", []string{otoDriver, oto, purego}},
		{"linux", "0", "ail_sdl", []string{sdlDriver, purego}},
		{"linux", "1", "ail_sdl_linked", []string{pulseDriver, sdlDriver}}, // The engine's licence allows neither oto nor purego.
		{"linux", "1", "ail_sdl_linked,ail_sdl", []string{sdlDriver}},
		{"linux", "0", "ail_sdl,ail_null", nil},
	} {
		list := exec.Command("go", "list", "-deps", "-tags="+c.tags, ".")
		list.Env = append(os.Environ(), "GOOS="+c.system, "GOARCH=arm64", "CGO_ENABLED="+c.cgo)
		linked, err := list.Output()
		devicetest.Check(t, err)
		got := slices.DeleteFunc([]string{pulseDriver, otoDriver, sdlDriver, oto, purego}, func(pkg string) bool {
			return !slices.Contains(strings.Fields(string(linked)), pkg)
		})
		if !slices.Equal(got, c.want) {
			t.Errorf("on %s, the tags %q link %v, want %v", c.system, c.tags, got, c.want)
		}
	}
}
