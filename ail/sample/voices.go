package sample

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// voices decides which samples sound. The Player's lock guards it.
//
// A sample normally ends when the mixer has played its last frame. In a replay it ends at a time on the game
// clock instead. A replay may begin or end at any moment, so a sample stays in its slot after either
// of those ends, until the slot is needed.
type voices struct {
	slots [MaxVoices]*playback
	// waiting has the endless loops that have no voice: the highest priority first, and then the longest waiting.
	waiting    []*playback
	anyWaiting atomic.Bool // It lets the audio thread skip the lock while no loop waits.

	recordClock func(millis uint32, simulated bool) // See Player.OnClock. It may be nil.

	replaying bool   // The host last said that its clock is simulated.
	sequence  uint8  // The sequence number of the last handle.
	plays     uint64 // The number of samples that have started.
	steals    int
}

// firstOverdue returns the slot of the sample whose time in a replay ran out first, or -1 if no time has run out.
// Ending samples in that order gives a waiting loop the same slot however often the game reads the clock.
func firstOverdue(slots *[MaxVoices]*playback, now gameTime) int {
	first := -1
	for slot, s := range slots {
		if s.isOverdue(now) && (first < 0 || s.overdue(now) > slots[first].overdue(now)) {
			first = slot
		}
	}
	return first
}

// previewExpire returns the slots and the waiting loops as expire would leave them, and changes nothing.
func (v *voices) previewExpire(now gameTime) (slots [MaxVoices]*playback, waiting []*playback) {
	slots, waiting = v.slots, v.waiting
	for slot := firstOverdue(&slots, now); slot >= 0 && len(waiting) > 0; slot = firstOverdue(&slots, now) {
		slots[slot], waiting = waiting[0], waiting[1:]
	}
	return slots, waiting
}

// expire ends the samples whose time is over in a replay, and gives their voices to waiting loops.
func (v *voices) expire(now gameTime) {
	changed := v.replaying != now.replaying
	v.replaying = now.replaying
	for now.replaying {
		v.startWaiting()
		slot := firstOverdue(&v.slots, now)
		if slot < 0 {
			break
		}
		v.slots[slot].expired, changed = true, true
	}
	if changed {
		v.startWaiting() // The end of a replay frees the voices that have fallen silent.
		if v.recordClock != nil {
			v.recordClock(now.millis, now.replaying)
		}
	}
}

// startWaiting gives free slots to waiting loops. It does not allocate, because the audio thread calls it.
func (v *voices) startWaiting() {
	for len(v.waiting) > 0 {
		slot := v.freeSlot()
		if slot < 0 {
			return
		}
		v.put(slot, v.waiting[0])
		v.setWaiting(slices.Delete(v.waiting, 0, 1))
	}
}

func (v *voices) setWaiting(waiting []*playback) {
	v.waiting = waiting
	v.anyWaiting.Store(len(waiting) > 0)
}

// freeSlot returns the lowest free slot, or -1.
func (v *voices) freeSlot() int {
	return slices.IndexFunc(v.slots[:], func(s *playback) bool { return !s.isPlaying(v.replaying) })
}

// put stops what is in a slot, and starts s there.
func (v *voices) put(slot int, s *playback) {
	v.slots[slot].stop()
	v.slots[slot] = s
	s.voice.Play()
}

// admit gives s a voice or a place among the waiting loops, and then its handle. It returns ErrNoVoice if s gets neither.
func (v *voices) admit(s *playback) error {
	slot := v.freeSlot()
	if slot < 0 {
		slot = v.steal(s)
	}
	switch {
	case slot != WaitingSlot:
		v.put(slot, s)
	case v.mayWait(s):
		v.addWaiting(s)
	default:
		return ErrNoVoice
	}
	v.plays++
	v.sequence = v.sequence%255 + 1
	s.order = v.plays
	s.Handle = Handle(v.sequence)<<24 | Handle(uint16(s.User))<<8 | Handle(slot)
	return nil
}

// takeOverExpired gives s the sound of an expired sample with its user number, if there is one. In a replay the first
// part of a dubbed line expires long before the dub ends, and the next part would otherwise cut the dub off.
func (v *voices) takeOverExpired(s *playback) {
	if slot := slices.IndexFunc(v.slots[:], func(old *playback) bool { return old != nil && old.expired && old.User == s.User }); slot >= 0 {
		s.stop()
		s.audio, v.slots[slot] = v.slots[slot].audio, nil
	}
}

// steal chooses the oldest sample of the lowest priority, and returns its slot for the new sample.
// It returns WaitingSlot if even that sample has a higher priority than the new one.
func (v *voices) steal(newcomer *playback) int {
	victim := slices.MinFunc(v.slots[:], func(a, b *playback) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.order, b.order))
	})
	if victim.Priority > newcomer.Priority {
		return WaitingSlot
	}
	slot := slices.Index(v.slots[:], victim)
	if v.mayWait(victim) {
		victim.voice.Pause()
		v.slots[slot] = nil
		v.addWaiting(victim)
	}
	newcomer.Stole = victim.Handle
	v.steals++
	return slot
}

func (v *voices) mayWait(s *playback) bool {
	return s.Repeat == Forever && len(v.waiting) < MaxWaiting
}

// addWaiting puts s behind every waiting loop of its own priority or a higher one.
func (v *voices) addWaiting(s *playback) {
	at := len(v.waiting)
	for at > 0 && v.waiting[at-1].Priority < s.Priority {
		at--
	}
	v.setWaiting(slices.Insert(v.waiting, at, s))
}

// find returns the playing or waiting sample that a handle or user number means, or nil.
func (v *voices) find(handle Handle) *playback {
	for _, s := range &v.slots {
		if s != nil && s.Matches(handle) && s.isPlaying(v.replaying) {
			return s
		}
	}
	for _, s := range v.waiting {
		if s.Matches(handle) {
			return s
		}
	}
	return nil
}

// stop stops the sample that a handle or user number means, if there is one.
func (v *voices) stop(handle Handle) {
	found := v.find(handle)
	found.stop()
	v.setWaiting(slices.DeleteFunc(v.waiting, func(s *playback) bool { return s == found }))
	for slot, s := range v.slots {
		// A matching sample that the mixer has finished is removed too. If it stayed, a replay that
		// began now would count it as playing until its time on the game clock ran out.
		finished := !v.replaying && s != nil && s.Matches(handle) && s.voice.Ended()
		if s == found || finished {
			v.slots[slot] = nil
		}
	}
	v.startWaiting()
}

func (v *voices) stopAll() {
	for _, s := range slices.Concat(v.slots[:], v.waiting) {
		s.stop()
	}
	v.slots, v.sequence = [MaxVoices]*playback{}, 0
	v.setWaiting(nil)
}
