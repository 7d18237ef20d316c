//go:build !android

package probe

import (
	"fmt"

	"github.com/goail/goail/backend/internal/alsa"
	"github.com/goail/goail/backend/internal/pulse"
)

// Device returns nil if there seems to be an ALSA device to play on, and otherwise says why not.
func Device() error {
	if err := alsa.Check(); err != nil {
		return fmt.Errorf("%w, and %w", pulse.ErrNoServer, err)
	}
	return nil
}
