package main

// #include <stdint.h>
import "C"

import (
	"math"
	"unsafe"

	"github.com/goail/goail/ail"
)

// This file exports the functions of the engine's VIDEO_AUDIO.H, which include/ail.h documents.
// They drop errors, because the System has already logged them.

//export StartVideoAudio
func StartVideoAudio(rate, channels, is16Bit C.int32_t) (ok C.int32_t) {
	command(func(s *ail.System) { ok = truth(s.StartVideoAudio(int(rate), int(channels), is16Bit != 0) == nil) })
	return ok
}

//export PushVideoAudio
func PushVideoAudio(data unsafe.Pointer, size C.uint32_t) {
	heavyCommand(func(s *ail.System) { _ = s.PushVideoAudio(bytesAt(data, int(min(size, math.MaxInt32)))) })
}

//export ResumeVideoAudio
func ResumeVideoAudio() { command((*ail.System).ResumeVideoAudio) }

//export PauseVideoAudio
func PauseVideoAudio() { command((*ail.System).PauseVideoAudio) }

//export StopVideoAudio
func StopVideoAudio() { command((*ail.System).StopVideoAudio) }
