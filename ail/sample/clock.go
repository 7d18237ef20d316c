package sample

import (
	"math"
	"math/bits"
)

// A gameClock is the host's functions for its clock. Neither is nil.
type gameClock struct {
	millis    func() uint32
	simulated func() bool
}

// A gameTime is a reading of the game clock.
type gameTime struct {
	millis    uint32
	replaying bool // The host says that the clock is simulated.
}

// SetGameClock gives the Player the game's clock, in milliseconds, and a function that says whether that
// clock is simulated, as it is in a replay. While it is, handles and the ends of samples depend only on
// the calls and on that clock, never on the device.
//
// A nil millis means the time since the feeder was made, and a nil simulated means that it never is.
// Both are called only from inside the Player's methods, or an offline Render.
func (p *Player) SetGameClock(millis func() uint32, simulated func() bool) {
	if millis == nil {
		millis = func() uint32 { return uint32(p.feeder.Now().Milliseconds()) }
	}
	if simulated == nil {
		simulated = func() bool { return false }
	}
	p.clock.Store(&gameClock{millis, simulated})
}

// GameClock returns the time on the clock that [Player.SetGameClock] describes.
func (p *Player) GameClock() uint32 { return p.clock.Load().millis() }

// OnClock sets a function that is told of each reading of the game clock that starts a replay, ends one, or ends
// a sample. Those are the readings that a recording needs. The function must not call the Player.
func (p *Player) OnClock(record func(millis uint32, simulated bool)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.voices.recordClock = record
}

func (p *Player) now() gameTime {
	clock := p.clock.Load()
	return gameTime{replaying: clock.simulated(), millis: clock.millis()}
}

// replayTime reads the clock in a replay, and otherwise returns the zero gameTime.
// Most calls need the time only in a replay, and this spares them a call to the host.
func (p *Player) replayTime() gameTime {
	if clock := p.clock.Load(); clock.simulated() {
		return gameTime{replaying: true, millis: clock.millis()}
	}
	return gameTime{}
}

// never is the length of a sample that does not end. It is longer than any time that the 32-bit game clock can tell.
const never = math.MaxUint32 + 1

// replayLength returns how many milliseconds a sample lasts in a replay, rounded to the nearest.
// That is frames × repeat × 1000 × 4096 / (rate × pitchbend), whose product needs 128 bits.
// It uses integers only, because the engine leaves the FPU rounding toward zero.
func replayLength(frames int64, repeat, rate, pitchbend int) int64 {
	divisor := uint64(rate) * uint64(pitchbend)
	high, low := bits.Mul64(uint64(frames)*1000*PitchbendNormal, uint64(repeat))
	low, carry := bits.Add64(low, divisor/2, 0)
	if repeat == Forever || high+carry >= divisor {
		return never
	}
	millis, _ := bits.Div64(high+carry, low, divisor)
	return int64(min(millis, never))
}
