//go:build !linux || android

package alsa

// Hush does nothing, because this system has no ALSA.
func Hush() (restore func()) { return func() {} }
