package sampleplayer

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/goail/goail/ail/internal/core"
	"github.com/goail/goail/ail/sample"
)

// A Clock is the game's clock. Reading it calls the host, so no lock may be held.
type Clock struct {
	core *core.Core
	host atomic.Pointer[hostClock]
}

type hostClock struct {
	millis    func() uint32
	simulated func() bool
}

// A Time is a reading of the game clock.
type Time struct {
	Millis    uint32
	Replaying bool // The host says that the clock is simulated.
}

// Set sets the host's functions. Either may be nil.
func (c *Clock) Set(millis func() uint32, simulated func() bool) {
	if millis == nil {
		millis = func() uint32 { return uint32(c.core.Now().Milliseconds()) }
	}
	if simulated == nil {
		simulated = func() bool { return false }
	}
	c.host.Store(&hostClock{millis, simulated})
}

// Now reads the clock.
func (c *Clock) Now() Time {
	host := c.host.Load()
	return Time{Replaying: host.simulated(), Millis: host.millis()}
}

// NowIfReplaying reads the clock in a replay, and otherwise returns the zero Time.
// Most calls need the time only in a replay, and this spares them a call to the host.
func (c *Clock) NowIfReplaying() Time {
	if host := c.host.Load(); host.simulated() {
		return Time{Replaying: true, Millis: host.millis()}
	}
	return Time{}
}

// never is the length of a sample that does not end. It is longer than any time that the 32-bit game clock can tell.
const never = math.MaxUint32 + 1

// replayLength returns how many milliseconds a sample lasts in a replay, rounded to the nearest.
// That is frames × repeat × 1000 × 4096 / (rate × pitchbend), whose product needs 128 bits.
// It uses integers only, because the engine leaves the FPU rounding toward zero.
func replayLength(frames int64, repeat, rate, pitchbend int) int64 {
	divisor := uint64(rate) * uint64(pitchbend)
	high, low := bits.Mul64(uint64(frames)*1000*sample.PitchbendNormal, uint64(repeat))
	low, carry := bits.Add64(low, divisor/2, 0)
	if repeat == sample.Forever || high+carry >= divisor {
		return never
	}
	millis, _ := bits.Div64(high+carry, low, divisor)
	return int64(min(millis, never))
}
