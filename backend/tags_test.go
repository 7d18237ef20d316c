package backend_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/internal/need"
)

func TestBuildLinksOnlyItsDriver(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("go")
	need.Found(t, err)
	const own, oto, purego = "github.com/goail/goail/backend/", "github.com/ebitengine/oto/v3", "github.com/ebitengine/purego"
	for tags, want := range map[string][]string{
		"":                 {own + "oto", oto, purego},
		"ail_sdl":          {own + "sdl", purego},
		"ail_null":         nil,
		"ail_sdl,ail_null": nil,
	} {
		out, err := exec.Command("go", "list", "-deps", "-tags="+tags, ".").Output()
		devicetest.Check(t, err)
		got := slices.DeleteFunc([]string{own + "oto", own + "sdl", oto, purego}, func(pkg string) bool {
			return !slices.Contains(strings.Fields(string(out)), pkg)
		})
		if !slices.Equal(got, want) {
			t.Errorf("tags %q link %v, want %v", tags, got, want)
		}
	}
}
