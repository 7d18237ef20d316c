package main

// #include <stdint.h>
import "C"

import (
	"unsafe"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// The exports for start-up, and goail's additions. include/ail.h documents them.

//export InitAIL
func InitAIL() {
	command(func(s *ail.System) { logStartUp(s, "InitAIL") })
}

//export InitMidiDriver
func InitMidiDriver(_ *C.char) C.int32_t {
	command(func(s *ail.System) { logStartUp(s, "InitMidiDriver") })
	return 1
}

func logStartUp(s *ail.System, call string) {
	if s.SfxLogIsEnabled() {
		logger.Info("[SFX] " + call)
	}
}

//export InitSampleDriver
func InitSampleDriver(_ *C.char) (ok C.int32_t) {
	change(func() { ok = truth(initDriver()) })
	return ok
}

//export Sample_DriverPlaysSound
func Sample_DriverPlaysSound() (yes C.int32_t) { //nolint:revive // the engine's name
	query(func(s *ail.System) { yes = truth(s.DriverPlaysSound()) })
	return yes
}

//export AilOpenOffline
func AilOpenOffline() C.int32_t {
	change(func() { start(ail.NewOffline) })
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
	change(func() { stop(current.Swap(nil)) })
}

//export AilSetGameClock
func AilSetGameClock(millis *C.uint32_t, simulated unsafe.Pointer) {
	change(func() {
		host.millis, host.simulated = (*uint32)(millis), function(simulated)
		host.connect(current.Load())
	})
}

//export AilSetLogFunction
func AilSetLogFunction(write unsafe.Pointer) {
	lines.setFunction(function(write))
}

//export AilSetSamplePriority
func AilSetSamplePriority(user C.uint32_t, priority C.int32_t) {
	command(func(s *ail.System) { s.SetSamplePriority(uint32(user), sample.Priority(priority)) })
}

//export AilSetDiscImage
func AilSetDiscImage(path *C.char) {
	command(func(s *ail.System) { s.SetDiscImage(C.GoString(path)) })
}

//export AilSetDiscImageFunction
func AilSetDiscImageFunction(ask unsafe.Pointer) {
	change(func() {
		host.askDisc = function(ask)
		host.connect(current.Load())
	})
}
