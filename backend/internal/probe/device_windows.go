package probe

import (
	"errors"

	"golang.org/x/sys/windows"
)

var waveOutGetNumDevs = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")

// Device returns an error if there is no device to play on. Oto itself would play into the void, for good.
func Device() error {
	if count, _, _ := waveOutGetNumDevs.Call(); uint32(count) == 0 {
		return errors.New("no playback device")
	}
	return nil
}
