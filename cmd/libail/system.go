package main

// #include <stdint.h>
// extern int32_t Sample_Driver_Enabled;
import "C"

import (
	"strings"
	"unsafe"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// This file exports the functions for start-up, and those that goail adds to the engine's. include/ail.h documents them.

//export InitAIL
func InitAIL() {
	lifecycleCall(func() {
		const game, settings = 0, 1
		s := currentOrNew()
		s.Configure(playersConfig(host.folder(game), host.folder(settings)))
		logStartUp(s, "InitAIL", "library", "goail")
	})
}

//export InitMidiDriver
func InitMidiDriver(_ *C.char) C.int32_t {
	command(func(s *ail.System) { logStartUp(s, "InitMidiDriver") })
	return 1
}

func logStartUp(s *ail.System, call string, attributes ...any) {
	if s.SfxLogIsEnabled() {
		logger.Info("[SFX] "+call, attributes...)
	}
}

//export InitSampleDriver
func InitSampleDriver(_ *C.char) (ok C.int32_t) {
	lifecycleCall(func() {
		s := currentOrNew()
		wasOpen := s.DriverPlaysSound()
		ok = truth(s.InitSampleDriver() == nil)
		C.Sample_Driver_Enabled = ok
		status := s.Status()
		// A recording copies whole files in the background, which would keep a single processor from rendering.
		processors.activate(ok == 1 && status.Output.Driver != "offline" && !status.Recording)
		if ok == 1 && !wasOpen && logLines.hasFunction() {
			logDevice(status)
		}
	})
	return ok
}

// logDevice puts what a bug report needs in every player's log, if a real device has opened.
func logDevice(status ail.Status) {
	if output := status.Output; output.Driver != "offline" && output.Driver != "null" {
		logger.Info("[SFX] goail", "version", ail.Version(), "backend", output.Driver, "device", output.Device,
			"packs", strings.Join(status.SoundPacks, ", "))
	}
}

//export Sample_DriverPlaysSound
func Sample_DriverPlaysSound() (yes C.int32_t) { //nolint:revive // the engine's name
	query(func(s *ail.System) { yes = truth(s.DriverPlaysSound()) })
	return yes
}

//export AilOpenOffline
func AilOpenOffline() C.int32_t {
	lifecycleCall(func() { replaceSystem(ail.NewOffline) })
	return 1
}

//export AilRender
func AilRender(stereo *C.float, frames C.int32_t) {
	if stereo != nil && frames > 0 {
		command(func(s *ail.System) { s.Render(unsafe.Slice((*float32)(stereo), 2*int(frames))) })
	}
}

//export AilClose
func AilClose() {
	lifecycleCall(func() {
		closeSystem(current.Swap(nil))
		hostSpellings.Clear()
		_ = logLines.configure("", false) // with no file to open, this cannot fail
	})
}

//export AilSetGameClock
func AilSetGameClock(millis *C.uint32_t, simulated unsafe.Pointer) {
	lifecycleCall(func() {
		host.millis, host.simulated = (*uint32)(millis), cFunction(simulated)
		host.connect(current.Load())
	})
}

//export AilSetLogFunction
func AilSetLogFunction(write unsafe.Pointer) {
	logLines.setFunction(cFunction(write))
}

//export AilSetSamplePriority
func AilSetSamplePriority(user C.uint32_t, priority C.int32_t) {
	command(func(s *ail.System) { s.SetSamplePriority(uint32(user), sample.Priority(priority)) })
}

//export AilSetDiscImage
func AilSetDiscImage(path *C.char) {
	command(func(s *ail.System) { s.SetDiscImage(goPath(path)) })
}

//export AilSetDiscImageFunction
func AilSetDiscImageFunction(ask unsafe.Pointer) {
	lifecycleCall(func() {
		host.askDisc = cFunction(ask)
		host.connect(current.Load())
	})
}

//export AilSetFolderFunction
func AilSetFolderFunction(ask unsafe.Pointer) {
	lifecycleCall(func() { host.askFolder = cFunction(ask) })
}
