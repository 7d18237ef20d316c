package main

// #include <stdint.h>
import "C"

import (
	"github.com/goail/goail/ail"
)

// This file exports the functions of the engine's STREAM.H and CD.H, which include/ail.h documents.
// They drop errors, because the System has already logged them.

var streamName, drive returnedString

//export OpenStream
func OpenStream() { command((*ail.System).OpenStream) }

//export PlayStream
func PlayStream(name *C.char) {
	heavyCommand(func(s *ail.System) { _ = s.PlayStream(musicName(name)) })
}

//export ChangeVolumeStream
func ChangeVolumeStream(volume C.int32_t) {
	command(func(s *ail.System) { s.ChangeVolumeStream(int(volume)) })
}

//export GetVolumeStream
func GetVolumeStream() (volume C.int32_t) {
	query(func(s *ail.System) { volume = C.int32_t(s.GetVolumeStream()) })
	return volume
}

//export StopStream
func StopStream() { command((*ail.System).StopStream) }

//export PauseStream
func PauseStream() { command((*ail.System).PauseStream) }

//export ResumeStream
func ResumeStream() { command((*ail.System).ResumeStream) }

//export SuspendStreamOutput
func SuspendStreamOutput() { command((*ail.System).SuspendStreamOutput) }

//export ResumeStreamOutput
func ResumeStreamOutput() { command((*ail.System).ResumeStreamOutput) }

//export IsStreamPlaying
func IsStreamPlaying() (yes C.int32_t) {
	query(func(s *ail.System) { yes = truth(s.IsStreamPlaying()) })
	return yes
}

//export StreamName
func StreamName() *C.char {
	var name string
	query(func(s *ail.System) { name = s.StreamName() })
	return streamName.set(hostSpelling(name))
}

//export MusicLogEnable
func MusicLogEnable(enable C.int) {
	command(func(s *ail.System) { s.MusicLogEnable(enable != 0) })
}

//export MusicLogIsEnabled
func MusicLogIsEnabled() (yes C.int) {
	query(func(s *ail.System) { yes = truth(s.MusicLogIsEnabled()) })
	return yes
}

//export OpenCD
func OpenCD(volumeName *C.char) *C.char {
	var letter string
	command(func(s *ail.System) { letter = s.OpenCD(C.GoString(volumeName)) })
	return drive.set(letter)
}

//export PlayCD
func PlayCD(track C.int32_t) {
	heavyCommand(func(s *ail.System) { _ = s.PlayCD(int(track)) })
}

//export ChangeVolumeCD
func ChangeVolumeCD(volume C.int32_t) {
	command(func(s *ail.System) { s.ChangeVolumeCD(int(volume)) })
}

//export GetVolumeCD
func GetVolumeCD() (volume C.int32_t) {
	query(func(s *ail.System) { volume = C.int32_t(s.GetVolumeCD()) })
	return volume
}

//export StopCD
func StopCD() { command((*ail.System).StopCD) }

//export PauseCD
func PauseCD() { command((*ail.System).PauseCD) }

//export ResumeCD
func ResumeCD() { command((*ail.System).ResumeCD) }

//export IsCDPlaying
func IsCDPlaying() (yes C.int32_t) {
	query(func(s *ail.System) { yes = truth(s.IsCDPlaying()) })
	return yes
}
