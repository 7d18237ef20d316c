package sample

import "fmt"

// A Handle names one play of a sample. Its bits are sequence<<24 | user<<8 | slot.
// A made-up handle reaches nothing. Nor does that of a sample that has ended, until the sequence comes
// round or StopSamples starts it again.
//
// Wherever a call takes a Handle it also takes a user number, which is the number that the game
// gave PlaySample: any value below 0x1000000 means the sample with that number in the lowest slot.
//
// That is why the zero Handle cannot mean "no sound". It is the user number 0, and the game has
// an effect with that number. Use [NoHandle] for a variable that holds no sound yet.
type Handle uint32

// NoHandle reaches no sample. PlaySample returns it with an error.
const NoHandle Handle = 0xFFFFFFFF

// WaitingSlot is the slot in the handle of a loop that had to wait for a voice when it started.
const WaitingSlot = MaxVoices

// Sequence counts successful plays from 1 to 255, and then from 1 again. It is 0 in a user number.
func (h Handle) Sequence() int { return int(h >> 24) }

// User returns the low 16 bits of the user number that the sample was played with.
func (h Handle) User() uint32 { return uint32(uint16(h >> 8)) }

// Slot returns the voice that the sample started on, 0 to 11, or [WaitingSlot].
func (h Handle) Slot() int { return int(uint8(h)) }

// String returns a handle in hexadecimal, and a user number in decimal.
func (h Handle) String() string {
	if h.Sequence() == 0 {
		return fmt.Sprint(uint32(h))
	}
	return fmt.Sprintf("0x%08X", uint32(h))
}
