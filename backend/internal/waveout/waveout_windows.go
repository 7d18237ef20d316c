package waveout

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/writer"
)

const (
	// minLatency gives each block more than the 10 ms that Windows mixes at a time.
	minLatency = 66 * time.Millisecond
	blockCount = 6

	// waitMilliseconds limits each wait for room, so that a stream on a device that has stalled can still be closed.
	waitMilliseconds = 100
)

// These values are from mmeapi.h and mmreg.h.
const (
	defaultDevice = 0xFFFFFFFF // WAVE_MAPPER
	callbackEvent = 0x50000    // CALLBACK_EVENT
	formatFloat   = 3          // WAVE_FORMAT_IEEE_FLOAT
	flagQueued    = 0x10       // WHDR_INQUEUE
)

var (
	winmm                  = windows.NewLazySystemDLL("winmm.dll")
	waveOutGetNumDevs      = winmm.NewProc("waveOutGetNumDevs")
	waveOutOpen            = winmm.NewProc("waveOutOpen")
	waveOutPrepareHeader   = winmm.NewProc("waveOutPrepareHeader")
	waveOutWrite           = winmm.NewProc("waveOutWrite")
	waveOutReset           = winmm.NewProc("waveOutReset")
	waveOutUnprepareHeader = winmm.NewProc("waveOutUnprepareHeader")
	waveOutClose           = winmm.NewProc("waveOutClose")
)

// format is a WAVEFORMATEX.
type format struct {
	tag, channels               uint16
	rate, bytesPerSecond        uint32
	frameSize, bits, extraBytes uint16
}

// header is a WAVEHDR, which describes one block of sound.
type header struct {
	samples *float32
	size, _ uint32
	_       uintptr
	flags   atomic.Uint32 // Windows changes this from a thread of its own.
	_       uint32
	_, _    uintptr
}

// call calls a waveOut function and turns its result into an error.
//
//go:uintptrescapes
func call(function *windows.LazyProc, args ...uintptr) error {
	if result, _, _ := function.Call(args...); uint32(result) != 0 {
		return fmt.Errorf("%s failed with error %d", function.Name, uint32(result))
	}
	return nil
}

// Check returns an error if the system has no device to play on.
func Check() error {
	if count, _, _ := waveOutGetNumDevs.Call(); uint32(count) == 0 {
		return errors.New("no playback device")
	}
	return nil
}

// device is an open waveOut device. It implements writer.Device.
type device struct {
	handle  uintptr
	played  windows.Handle // Windows sets this event when it has played a block.
	headers [blockCount]header
	next    int            // This header is the next to be filled.
	pinner  runtime.Pinner // Windows keeps pointers to the headers and their samples.
}

// Open starts a stream on the default device.
func Open(latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	const frameSize = 4 * driver.Channels
	latency = max(latency, minLatency)
	played, err := windows.CreateEvent(nil, 0, 0, nil)
	if err != nil {
		return nil, err
	}
	d := &device{played: played}
	f := format{tag: formatFloat, channels: driver.Channels, rate: driver.Rate, bytesPerSecond: driver.Rate * frameSize, frameSize: frameSize, bits: 32}
	err = call(waveOutOpen, uintptr(unsafe.Pointer(&d.handle)), defaultDevice, uintptr(unsafe.Pointer(&f)), uintptr(played), 0, callbackEvent)
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(played))
	}
	d.pinner.Pin(d)
	frames := driver.Frames(latency / blockCount)
	for i := range d.headers {
		h := &d.headers[i]
		h.samples, h.size = &make([]float32, frames*driver.Channels)[0], uint32(frames*frameSize)
		d.pinner.Pin(h.samples)
		if err := d.callWith(waveOutPrepareHeader, h); err != nil {
			return nil, errors.Join(err, d.Close())
		}
	}
	return writer.Start(d, driver.Info{Device: "system default (waveOut)", Latency: latency, Margin: latency * 2 / 3}, pull), nil
}

func (d *device) callWith(function *windows.LazyProc, h *header) error {
	return call(function, d.handle, uintptr(unsafe.Pointer(h)), unsafe.Sizeof(*h))
}

func (d *device) Fill(pull func(stereo []float32)) error {
	h := &d.headers[d.next]
	if h.flags.Load()&flagQueued != 0 {
		_, err := windows.WaitForSingleObject(d.played, waitMilliseconds)
		return err
	}
	d.next = (d.next + 1) % blockCount
	pull(unsafe.Slice(h.samples, h.size/4))
	return d.callWith(waveOutWrite, h)
}

func (d *device) Close() error {
	defer d.pinner.Unpin()
	// These two fail on a device that is gone, which must still be closed.
	_ = call(waveOutReset, d.handle)
	for i := range d.headers {
		_ = d.callWith(waveOutUnprepareHeader, &d.headers[i])
	}
	return errors.Join(call(waveOutClose, d.handle), windows.CloseHandle(d.played))
}
