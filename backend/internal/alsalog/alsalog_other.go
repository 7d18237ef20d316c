//go:build !linux || android

package alsalog

// Mute does nothing, because this system has no ALSA.
func Mute() (restore func()) { return func() {} }
