//go:build !android

package alsa

import (
	"errors"
	"fmt"
	"syscall"
	"time"

	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/writer"
)

// These values are from alsa/pcm.h.
const (
	playback      = 0
	nonBlocking   = 1
	formatFloatLE = 14
	interleaved   = 3
)

// waitMilliseconds limits each wait for room, so that a stream on a device that has stalled can still be closed.
const waitMilliseconds = 100

// Defaults returns the names of the device that the user's settings choose. The second converts the sound, for a
// device that does not take our format.
func Defaults() []string { return []string{"default", "plug:default"} }

// Cards returns the names that lead directly to the first few sound cards. Opening one locks other programs out of it.
func Cards() []string {
	var names []string
	for _, pattern := range []string{"plughw:%d", "plug:'hdmi:%d'"} {
		for card := range 8 {
			names = append(names, fmt.Sprintf(pattern, card))
		}
	}
	return names
}

// Open starts a stream on the first of the named devices that works.
func Open(names []string, latency time.Duration, pull func(stereo []float32)) (driver.Stream, error) {
	lib := load()
	if lib == nil {
		return nil, errors.New("no ALSA library")
	}
	defer SuppressErrors()()
	for _, name := range names {
		if d, err := openDevice(lib, name, latency); err == nil {
			info := driver.Info{Device: name + " (ALSA)", Latency: driver.Duration(d.bufferFrames), Margin: driver.Duration(d.bufferFrames - d.periodFrames)}
			return writer.Start(d, info, pull), nil
		}
	}
	return nil, errors.New("no ALSA device")
}

// device is an open ALSA device. It implements writer.Device.
type device struct {
	lib                        *library
	pcm                        uintptr
	bufferFrames, periodFrames int
	samples                    []float32 // This is as large as the device's buffer.
	unwritten                  []float32 // This is the end of samples that the device has not yet accepted.
}

func openDevice(lib *library, name string, latency time.Duration) (*device, error) {
	d := &device{lib: lib}
	if err := lib.check(lib.open(&d.pcm, name, playback, nonBlocking)); err != nil {
		return nil, err
	}
	const allowResampling = 1
	var buffer, period uint
	err := lib.check(lib.setParams(d.pcm, formatFloatLE, interleaved, driver.Channels, driver.Rate, allowResampling, uint32(latency.Microseconds())))
	if err == nil {
		err = lib.check(lib.getParams(d.pcm, &buffer, &period))
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	d.bufferFrames, d.periodFrames, d.samples = int(buffer), int(period), make([]float32, buffer*driver.Channels)
	return d, nil
}

func (d *device) Fill(pull func(stereo []float32)) error {
	if result := d.lib.wait(d.pcm, waitMilliseconds); result <= 0 {
		return d.recover(int(result))
	}
	if len(d.unwritten) == 0 {
		frames := d.lib.available(d.pcm)
		if frames <= 0 {
			return d.recover(frames)
		}
		d.unwritten = d.samples[:min(frames, d.bufferFrames)*driver.Channels]
		pull(d.unwritten)
	}
	written := d.lib.write(d.pcm, &d.unwritten[0], uint(len(d.unwritten)/driver.Channels))
	if written < 0 {
		return d.recover(written)
	}
	d.unwritten = d.unwritten[written*driver.Channels:]
	return nil
}

// recover takes the result of a call that moved no sound. It restarts the device after an underrun or after the
// system has slept, and returns any other failure.
func (d *device) recover(result int) error {
	if result == 0 || result == -int(syscall.EAGAIN) {
		return nil
	}
	const silent = 1
	defer SuppressErrors()()
	return d.lib.check(d.lib.recover(d.pcm, int32(result), silent))
}

func (d *device) Close() error {
	defer SuppressErrors()()
	return d.lib.check(d.lib.close(d.pcm))
}
