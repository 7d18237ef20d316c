//go:build (!linux && !windows) || android

package probe

// Device returns nil: on this system only opening the device can tell.
func Device() error { return nil }
