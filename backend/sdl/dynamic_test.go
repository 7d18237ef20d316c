//go:build !ail_sdl_linked

package sdl

import (
	"strings"
	"testing"
)

func TestAbsentLibraryIsNamed(t *testing.T) {
	_, err := loadNamed([]string{"no-such-SDL3", "nor-this-one"})
	if err == nil || !strings.Contains(err.Error(), "SDL3 is not installed") || !strings.Contains(err.Error(), "no-such-SDL3") {
		t.Errorf("got %v", err)
	}
}
