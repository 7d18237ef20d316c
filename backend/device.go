package backend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goail/goail/backend/driver"
)

// Devices lists the names that Config.Device may have with a driver; nil means Default().
func Devices(d Driver) ([]string, error) {
	if d == nil {
		d = Default()
	}
	chooser, ok := d.(driver.Chooser)
	if !ok {
		return nil, fmt.Errorf("the %s backend cannot choose a device", d.Name())
	}
	return chooser.Devices()
}

// openChosen opens a stream on the device of the Config or, if that cannot play, on the default one.
func (s *supervisor) openChosen() (stream driver.Stream, err error) {
	if s.config.Device == "" {
		return s.config.Driver.Open(s.latency, s.renderer.pull)
	}
	name, obstacle := s.findChosen()
	s.chosenListed = obstacle == nil
	if s.chosenListed {
		stream, obstacle = s.config.Driver.(driver.Chooser).OpenDevice(name, s.latency, s.renderer.pull)
	}
	if obstacle != nil {
		if stream, err = s.config.Driver.Open(s.latency, s.renderer.pull); err != nil {
			return nil, err
		}
	}
	s.noteChosen(obstacle)
	return stream, nil
}

// findChosen returns the driver's spelling of the device of the Config, or why it cannot play.
func (s *supervisor) findChosen() (name string, err error) {
	var names []string
	if lister, ok := s.stream.(driver.Lister); ok {
		names, err = lister.Devices()
	} else {
		names, err = Devices(s.config.Driver)
	}
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(names, s.isChosen); i >= 0 {
		return names[i], nil
	}
	return "", fmt.Errorf("it is not among %q", names)
}

// isChosen ignores spaces at the ends, because some devices' names have them and a settings file cannot.
func (s *supervisor) isChosen(name string) bool {
	return strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(s.config.Device))
}

// chosenReturns reports whether the stream should go back to the device of the Config. That is so only when the device
// has just reappeared: a stream that the user or an effects program has moved elsewhere stays there.
func (s *supervisor) chosenReturns() bool {
	if s.config.Device == "" {
		return false
	}
	if s.isChosen(s.info.Device) { // A server may move the stream back by itself.
		s.chosenListed = true
		s.noteChosen(nil)
		return false
	}
	wasListed := s.chosenListed
	_, obstacle := s.findChosen()
	if s.chosenListed = obstacle == nil; !s.chosenListed {
		s.noteChosen(obstacle)
	}
	return s.chosenListed && !wasListed
}

// noteChosen logs each change between the device of the Config and the default one. The former plays if obstacle is nil.
func (s *supervisor) noteChosen(obstacle error) {
	switch {
	case obstacle != nil && !s.onDefault:
		s.notice("the default device plays in place of %q: %v", s.config.Device, oneLine{obstacle})
	case obstacle == nil && s.onDefault:
		s.notice("the device %q is back", s.config.Device)
	}
	s.onDefault = obstacle != nil
}
