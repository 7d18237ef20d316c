package main

// #include <stdint.h>
import "C"

import (
	"unsafe"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// This file exports the functions of the engine's SAMPLE.H, which include/ail.h documents.
// They drop errors, because the System has already logged them.

//export PlaySample
func PlaySample(buffer unsafe.Pointer, size C.int32_t, user C.uint32_t, pitchbend, repeat, volume, pan C.int32_t) C.uint32_t {
	handle := sample.NoHandle
	heavyCommand(func(s *ail.System) {
		handle, _ = s.PlaySample(bytesAt(buffer, int(size)), uint32(user), int(pitchbend), int(repeat), int(volume), int(pan))
	})
	return C.uint32_t(handle)
}

//export ChangePitchbendSample
func ChangePitchbendSample(handle C.uint32_t, pitchbend C.int32_t) {
	command(func(s *ail.System) { s.ChangePitchbendSample(sample.Handle(handle), int(pitchbend)) })
}

//export ChangeVolumePanSample
func ChangeVolumePanSample(handle C.uint32_t, volume, pan C.int32_t) {
	command(func(s *ail.System) { s.ChangeVolumePanSample(sample.Handle(handle), int(volume), int(pan)) })
}

//export StopOneSample
func StopOneSample(handle C.uint32_t) {
	command(func(s *ail.System) { s.StopOneSample(sample.Handle(handle)) })
}

//export StopSamples
func StopSamples() { command((*ail.System).StopSamples) }

//export PauseSamples
func PauseSamples() { command((*ail.System).PauseSamples) }

//export ResumeSamples
func ResumeSamples() { command((*ail.System).ResumeSamples) }

//export GetSamplesPausedCount
func GetSamplesPausedCount() (count C.int32_t) {
	query(func(s *ail.System) { count = C.int32_t(s.GetSamplesPausedCount()) })
	return count
}

//export IsSamplePlaying
func IsSamplePlaying(handle C.uint32_t) (started C.uint32_t) {
	query(func(s *ail.System) { started = C.uint32_t(s.SampleStartTime(sample.Handle(handle))) })
	return started
}

//export SetMasterVolumeSample
func SetMasterVolumeSample(volume C.int32_t) {
	command(func(s *ail.System) { s.SetMasterVolumeSample(int(volume)) })
}

//export InverseStereoSample
func InverseStereoSample(inverse C.int32_t) {
	command(func(s *ail.System) { s.InverseStereoSample(inverse != 0) })
}

//export FadeOutSamples
func FadeOutSamples(delay C.int32_t) (left C.int32_t) {
	command(func(s *ail.System) { left = C.int32_t(s.FadeOutSamples(int(delay))) })
	return left
}

//export FadeInSamples
func FadeInSamples(delay C.int32_t) C.int32_t {
	// The engine calls this in a loop until it returns delay, so that must be the result after a panic.
	elapsed := delay
	command(func(s *ail.System) { elapsed = C.int32_t(s.FadeInSamples(int(delay))) })
	return elapsed
}

//export SfxLogEnable
func SfxLogEnable(enable C.int) {
	command(func(s *ail.System) { s.SfxLogEnable(enable != 0) })
}

//export SfxLogIsEnabled
func SfxLogIsEnabled() (yes C.int) {
	query(func(s *ail.System) { yes = truth(s.SfxLogIsEnabled()) })
	return yes
}
