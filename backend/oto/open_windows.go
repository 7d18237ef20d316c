package oto

import (
	"golang.org/x/sys/windows"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/otocontext"
)

var (
	open         = (&otocontext.Context{Layout: otocontext.LayoutOf("windows"), CheckDevice: checkDevice}).Open
	countDevices = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")
)

// checkDevice returns an error if the system has no device to play on.
func checkDevice() error {
	if count, _, _ := countDevices.Call(); uint32(count) == 0 {
		return driver.ErrNoDevice
	}
	return nil
}
