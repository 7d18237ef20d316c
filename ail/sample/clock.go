package sample

import (
	"math"
	"math/bits"
)

type gameClock struct {
	millis    func() uint32
	simulated func() bool // may be nil
}

// A simulatedTime is the game clock, if the host says that it is simulated.
type simulatedTime struct {
	simulated bool
	millis    uint32
}

// SetGameClock sets the game's clock, in milliseconds, and what tells whether it is
// simulated, as in a replay. While it is, every answer depends only on the calls and on
// that clock, never on the device. Nil means the time since the start, and never.
// Both are called only inside a call of the System, with no lock held.
func (s *Samples) SetGameClock(millis func() uint32, simulated func() bool) {
	if millis == nil {
		millis = func() uint32 { return uint32(s.core.Now().Milliseconds()) }
	}
	s.clock.Store(&gameClock{millis, simulated})
}

func (c *gameClock) simulatedTime() simulatedTime {
	if c.simulated == nil || !c.simulated() {
		return simulatedTime{}
	}
	return simulatedTime{true, c.millis()}
}

// never is longer than any time that the game clock can tell.
const never = math.MaxUint32 + 1

// gameMillis returns how long a sample lasts in a replay, rounded, in integers alone.
func gameMillis(frames int64, repeat, rate, pitchbend int) int64 {
	divisor := uint64(rate) * uint64(pitchbend)
	high, low := bits.Mul64(uint64(frames)*1000*PitchbendNormal, uint64(repeat))
	low, carry := bits.Add64(low, divisor/2, 0)
	if repeat == Forever || high+carry >= divisor {
		return never
	}
	millis, _ := bits.Div64(high+carry, low, divisor)
	return int64(min(millis, never))
}
