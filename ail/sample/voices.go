package sample

import "slices"

// voices decides who sounds.
//
// A play stays in its slot after its end, because which end counts is only known when
// someone asks: the mixer's, or in a replay the game clock's.
type voices struct {
	slots     [MaxVoices]*play
	waiting   []*play // endless loops: the highest class first, and then the longest waiting
	simulated bool    // as the host last said
	sequence  uint8   // of the last handle
	plays     uint64
	steals    int
}

func (v *voices) isLive(p *play) bool {
	return p != nil && !p.expired && (v.simulated || !p.voice.Ended())
}

// settle lets the game clock end plays, if it is simulated. It goes through the ends in
// their order, so that which loop gets which slot does not depend on when the game asked.
func (v *voices) settle(now simulatedTime) {
	v.simulated = now.simulated
	for now.simulated {
		v.refill()
		var first *play
		longest := int64(-1)
		for _, p := range v.slots {
			if !v.isLive(p) {
				continue
			}
			if overdue := int64(now.millis-p.started) - p.millis; overdue > longest {
				first, longest = p, overdue
			}
		}
		if first == nil {
			return
		}
		first.expired = true
	}
}

// refill gives free slots to waiting loops. It allocates nothing.
func (v *voices) refill() {
	for len(v.waiting) > 0 {
		slot := v.freeSlot()
		if slot < 0 {
			return
		}
		v.put(slot, v.waiting[0])
		v.waiting = slices.Delete(v.waiting, 0, 1)
	}
}

func (v *voices) freeSlot() int {
	return slices.IndexFunc(v.slots[:], func(p *play) bool { return !v.isLive(p) })
}

func (v *voices) put(slot int, p *play) {
	v.slots[slot].stop()
	v.slots[slot] = p
	p.voice.Play()
}

// admit gives p a voice or a place among the waiting, and then its handle.
func (v *voices) admit(p *play) bool {
	slot := v.freeSlot()
	if slot < 0 {
		slot = v.steal(p)
	}
	if slot != WaitingSlot {
		v.put(slot, p)
	} else if !v.wait(p) {
		return false
	}
	v.plays++
	v.sequence = v.sequence%255 + 1
	p.order, p.handle = v.plays, newHandle(v.sequence, p.user, slot)
	return true
}

// steal frees a slot for thief and returns it, or returns WaitingSlot.
func (v *voices) steal(thief *play) int {
	slot := 0
	for i, p := range v.slots {
		if weakest := v.slots[slot]; p.priority < weakest.priority || p.priority == weakest.priority && p.order < weakest.order {
			slot = i
		}
	}
	victim := v.slots[slot]
	if victim.priority > thief.priority {
		return WaitingSlot
	}
	if v.wait(victim) {
		victim.voice.Pause()
		v.slots[slot] = nil
	}
	thief.victim = victim.handle
	v.steals++
	return slot
}

// wait adds p to the waiting, if it is an endless loop and there is room.
func (v *voices) wait(p *play) bool {
	if p.repeat != Forever || len(v.waiting) == MaxWaiting {
		return false
	}
	at := len(v.waiting)
	for at > 0 && v.waiting[at-1].priority < p.priority {
		at--
	}
	v.waiting = slices.Insert(v.waiting, at, p)
	return true
}

func (v *voices) find(sample Handle) *play {
	for _, p := range &v.slots {
		if p != nil && p.answersTo(sample) && v.isLive(p) {
			return p
		}
	}
	for _, p := range v.waiting {
		if p.answersTo(sample) {
			return p
		}
	}
	return nil
}

func (v *voices) stop(sample Handle) {
	found := v.find(sample)
	found.stop()
	v.waiting = slices.DeleteFunc(v.waiting, func(p *play) bool { return p == found })
	for slot, p := range v.slots {
		// One that has only ended in the mixer goes too, or a replay that began now would revive it.
		if p == found || !v.simulated && p != nil && p.answersTo(sample) && p.voice.Ended() {
			v.slots[slot] = nil
		}
	}
	v.refill()
}

func (v *voices) stopAll() {
	for _, p := range slices.Concat(v.slots[:], v.waiting) {
		p.stop()
	}
	v.slots, v.waiting, v.sequence = [MaxVoices]*play{}, nil, 0
}
