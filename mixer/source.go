package mixer

import (
	"errors"
	"fmt"

	"github.com/goail/goail/mixer/internal/resample"
)

// FilterReach is the most source frames that the resampler reads on either side of a voice's position.
const FilterReach = resample.Reach

// maxSourceRate is the highest rate that the resampler can play at normal speed.
const maxSourceRate = Rate * int(resample.MaxStep/resample.Unity)

// ErrFormat is the error for a source whose rate, channels or size the mixer cannot play.
var ErrFormat = errors.New("the mixer cannot play this format")

// A Source is what a voice plays: a [Buffer] or a [Queue].
type Source interface {
	format() (rate, channels int)
	// extent returns how many frames have been written, and whether that number is final.
	extent() (frames int64, final bool)
	// framesAt returns at least one interleaved frame, starting at frame. The result is valid until the next call.
	framesAt(frame int64) []int16
	// release tells the source that the voice has reached this frame, so that older frames can be overwritten.
	release(frame int64)
	// loopPeriod returns the number of frames after which the source repeats, or 0 if it is not known to.
	loopPeriod() int
}

func checkFormat(rate, channels int) error {
	if channels != 1 && channels != 2 {
		return fmt.Errorf("%w: %d channels, not 1 or 2", ErrFormat, channels)
	}
	if rate < 1 || rate > maxSourceRate {
		return fmt.Errorf("%w: a rate of %d Hz, outside 1 to %d", ErrFormat, rate, maxSourceRate)
	}
	return nil
}
