package sdl

import (
	"cmp"
	"slices"
	"unsafe"
)

// device describes a physical playback device.
type device struct {
	id     uint32 // This is 0 if the device could not be told from others.
	name   string
	spec   audioSpec
	frames int32 // This is the size of its buffer.
}

// inspect describes the physical device that a logical one plays on, and reports whether that device still works.
//
// SDL does not say which physical device that is, so it is recognised by its description. The size of the buffer nearly
// always sets it apart, because closed devices report SDL's default size or none.
func (l *library) inspect(logical uint32) (d device, works bool) {
	if !l.deviceFormat(logical, &d.spec, &d.frames) || d.spec.rate == 0 {
		return d, false
	}
	if l.version() >= version3_2_14 { // SDL 3.2.12 crashes when it is asked for the name of a logical device.
		d.name = l.deviceName(logical)
	}
	switch matches := l.matching(d); len(matches) {
	case 0: // SDL 3.4 leaves a device that has gone out of its list.
		return d, false
	case 1:
		d.id, d.name = matches[0], l.deviceName(matches[0])
		return d, l.canOpen(d.id)
	default: // Some of these are closed, and must not be opened on every check.
		return d, true
	}
}

// devices returns the physical playback devices.
func (l *library) devices() []uint32 {
	var count int32
	list := l.playbackDevices(&count)
	defer l.free(list)
	return slices.Clone(unsafe.Slice(list, count))
}

// matching returns the physical devices that fit the description. An empty name fits every device.
func (l *library) matching(want device) (matches []uint32) {
	for _, id := range l.devices() {
		got := device{name: want.name}
		if l.deviceFormat(id, &got.spec, &got.frames) && got == want && (want.name == "" || l.deviceName(id) == want.name) {
			matches = append(matches, id)
		}
	}
	return matches
}

// canOpen reports whether a physical device that is already open accepts another logical device. That involves no call
// to the system. SDL 3.2 still lists a default device that has gone, and this refusal is the only sign that it gives.
func (l *library) canOpen(physical uint32) bool {
	logical := l.openDevice(physical, nil)
	if logical == 0 {
		return false
	}
	l.closeDevice(logical)
	return true
}

// target returns the device to open for that name; "" stands for the default one.
func (l *library) target(name string, spec *audioSpec) (uint32, error) {
	if name != "" {
		for _, id := range l.devices() {
			if l.deviceName(id) == name {
				return id, nil
			}
		}
		return 0, errDisconnected
	}
	if l.currentDriver() != "pulseaudio" || l.version() >= version3_4_0 {
		return defaultPlayback, nil
	}
	// SDL 3.2 often deadlocks as it moves a stream away from a PulseAudio sink that has gone. It moves only streams on
	// the default device, so ours names the physical device instead. The server itself moves it to a new default sink.
	logical := l.openDevice(defaultPlayback, spec)
	if logical == 0 {
		return 0, l.lastError()
	}
	defer l.closeDevice(logical)
	physical, _ := l.inspect(logical)
	return cmp.Or(physical.id, defaultPlayback), nil
}
