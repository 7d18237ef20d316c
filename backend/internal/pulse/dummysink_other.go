//go:build !linux

package pulse

// KeepSink does nothing, because there is no server to ask on this system.
func KeepSink() (undo func(), err error) { return nil, nil }
