// Package writer makes a driver.Stream of a device that is written to, and that does not call back for sound.
package writer

import (
	"sync/atomic"

	"github.com/goail/goail/backend/driver"
)

// Device is an open sound device. Its methods are called one at a time.
type Device interface {
	// Fill waits until the device has room, calls pull for that much sound, and queues the sound. If no room appears
	// it returns nil within a fraction of a second. An error means that the device is gone.
	Fill(pull func(stereo []float32)) error

	// Close releases the device.
	Close() error
}

// Start returns a stream that keeps the device filled, from a goroutine of its own. The stream is a driver.Suspender.
func Start(device Device, info driver.Info, pull func(stereo []float32)) driver.Stream {
	s := &stream{device: device, info: info, pull: pull}
	s.start()
	return s
}

type stream struct {
	device Device
	info   driver.Info
	pull   func(stereo []float32)

	stop    atomic.Bool
	stopped chan struct{}         // The goroutine closes this channel as it ends.
	failure atomic.Pointer[error] // This holds the error that ended the goroutine.
}

func (s *stream) start() {
	s.stop.Store(false)
	s.stopped = make(chan struct{})
	go func() {
		defer close(s.stopped)
		for !s.stop.Load() {
			if err := s.device.Fill(s.pull); err != nil {
				s.failure.Store(new(err))
				return
			}
		}
	}()
}

func (s *stream) Info() driver.Info { return s.info }

func (s *stream) Err() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Suspend stops filling the device, which then runs empty.
func (s *stream) Suspend() {
	s.stop.Store(true)
	<-s.stopped
}

// Resume fills the device once by itself, so that a device that went away in the meantime is noticed at once.
func (s *stream) Resume() error {
	if err := s.device.Fill(s.pull); err != nil {
		return err
	}
	s.start()
	return nil
}

func (s *stream) Close() error {
	s.Suspend()
	return s.device.Close()
}
