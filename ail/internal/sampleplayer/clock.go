package sampleplayer

import (
	"math"
	"math/bits"

	"github.com/goail/goail/ail/sample"
)

// A gameClock is the host's two functions.
type gameClock struct {
	millis    func() uint32
	simulated func() bool // It may be nil.
}

// A replayTime is the game clock during a replay. Outside a replay it is the zero value.
type replayTime struct {
	replaying bool
	millis    uint32
}

// SetGameClock sets the host's functions. Either may be nil.
func (p *Player) SetGameClock(millis func() uint32, simulated func() bool) {
	if millis == nil {
		millis = func() uint32 { return uint32(p.core.Now().Milliseconds()) }
	}
	p.clock.Store(&gameClock{millis, simulated})
}

// GameClock returns the game's time in milliseconds. It calls the host, so no lock may be held.
func (p *Player) GameClock() uint32 { return p.clock.Load().millis() }

// replayTime asks the host whether a replay is running, so no lock may be held.
func (p *Player) replayTime() replayTime {
	clock := p.clock.Load()
	if clock.simulated == nil || !clock.simulated() {
		return replayTime{}
	}
	return replayTime{replaying: true, millis: clock.millis()}
}

// never is longer than any time that the 32-bit game clock can tell.
const never = math.MaxUint32 + 1

// replayLength returns how many milliseconds a sample lasts in a replay, rounded to the nearest.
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
