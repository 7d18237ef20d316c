// Package probe asks the system about its sound devices before oto or SDL does.
package probe

import (
	"github.com/goail/goail/backend/internal/alsa"
	"github.com/goail/goail/backend/internal/pulse"
)

// PulseFault calls pulse.Check.
func PulseFault() error { return pulse.Check() }

// Hush calls alsa.Hush.
func Hush() (restore func()) { return alsa.Hush() }
