package sample

import (
	"fmt"
	"log/slog"
)

// A Handle names one play of a sample: sequence<<24 | user<<8 | slot. Where a call
// takes one, a value below 0x1000000 is a user number instead, and means the sample
// with that number in the lowest slot. Stale and made-up handles reach nothing.
type Handle uint32

// NoHandle is what PlaySample returns with an error.
const NoHandle Handle = 0xFFFFFFFF

// WaitingSlot is the slot in the handle of a loop that started out waiting for a voice.
const WaitingSlot = MaxVoices

func newHandle(sequence uint8, user uint32, slot int) Handle {
	return Handle(sequence)<<24 | Handle(uint16(user))<<8 | Handle(slot)
}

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

func (h Handle) attr() slog.Attr { return slog.Any("sample", h) }
