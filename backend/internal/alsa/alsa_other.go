//go:build !linux || android

package alsa

// SuppressErrors does nothing, because this system has no ALSA.
func SuppressErrors() (restore func()) { return func() {} }
