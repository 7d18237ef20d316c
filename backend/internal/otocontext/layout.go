package otocontext

import (
	"time"

	"github.com/goail/goail/backend/driver"
)

// Layout describes how oto queues sound on one system. Sound waits in two places: in the player, which this package
// fills, and then in the device's queue, whose size is fixed when the context is created.
type Layout struct {
	defaultLatency time.Duration

	// split returns the BufferSize to create the context with, the length of the device's queue that results, and
	// the most that the device takes from the player at a time when it is not late.
	split func(latency time.Duration) (bufferSize, queue, period time.Duration)
}

// LayoutOf returns the Layout for a value of runtime.GOOS.
func LayoutOf(system string) Layout {
	switch system {
	case "windows":
		return Layout{34 * time.Millisecond, splitWindows}
	case "darwin", "ios":
		// Oto's source states that Core Audio needs four buffers of 1536 frames on some machines. The player holds a fifth.
		return Layout{driver.Duration(5*1536) + time.Millisecond, splitCoreAudio}
	}
	return Layout{100 * time.Millisecond, splitEvenly}
}

// splitWindows relies on WASAPI taking 10 ms at a time, and on its raising any smaller buffer to 22 ms. Where WASAPI
// fails, oto uses WinMM and queues six times BufferSize, so BufferSize is kept small wherever WASAPI would ignore it.
func splitWindows(latency time.Duration) (bufferSize, queue, period time.Duration) {
	const wasapiPeriod, wasapiMinimum = 10 * time.Millisecond, 22 * time.Millisecond
	queue = latency - wasapiPeriod - slack
	if queue <= wasapiMinimum {
		return wasapiPeriod, wasapiMinimum, wasapiPeriod
	}
	return queue, queue, wasapiPeriod
}

// splitCoreAudio follows oto in dividing BufferSize into four buffers.
func splitCoreAudio(latency time.Duration) (bufferSize, queue, period time.Duration) {
	return latency * 4 / 5, latency * 4 / 5, latency / 5
}

// splitEvenly is for systems that may take the whole of BufferSize at once.
func splitEvenly(latency time.Duration) (bufferSize, queue, period time.Duration) {
	return latency / 2, latency / 2, latency / 2
}
