//go:build !linux || android

package probe

// PulseFault returns nil: PulseAudio is only asked on Linux.
func PulseFault() error { return nil }

// Hush does nothing: ALSA is only quietened on Linux.
func Hush() (restore func()) { return func() {} }
