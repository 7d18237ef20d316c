package sdl

import (
	"cmp"
	"time"

	"github.com/goail/goail/backend/driver"
)

// This file says what the size of SDL's buffer means on each sound system, which SDL names as its "driver".

const (
	defaultBuffer = 16 * time.Millisecond

	// minPulseLatency leaves a margin of 4 ms. That is one tick of many Linux schedulers, and a thread that wakes may
	// have to wait that long to run.
	minPulseLatency = 6 * time.Millisecond

	// coreAudioBuffers is how many buffers SDL queues on Core Audio.
	coreAudioBuffers = 3

	// maxQuantum is the most that PipeWire takes at a time under its default settings. SDL pulls that much in a burst.
	maxQuantum = 2048 * time.Second / driver.Rate
)

// bufferFrames returns the size of buffer to ask for. A latency of 0 means the default.
func bufferFrames(system string, latency time.Duration) int {
	if system == "coreaudio" {
		latency /= coreAudioBuffers
	}
	buffer := cmp.Or(latency, defaultBuffer)
	if system == "pulseaudio" {
		buffer = max(buffer, minPulseLatency) * 4 / 3 // The server grants three quarters of what SDL asks for.
	}
	return driver.Frames(buffer)
}

// bufferTimes returns the delay that a buffer of that length causes, and how late a pull may be.
func bufferTimes(system string, buffer time.Duration) (latency, margin time.Duration) {
	switch system {
	case "coreaudio":
		return coreAudioBuffers * buffer, (coreAudioBuffers - 1) * buffer
	case "pipewire":
		return buffer, buffer + maxQuantum
	}
	return buffer, buffer * 2 / 3
}
