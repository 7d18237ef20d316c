package ail_test

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	_ "github.com/goail/goail/internal/seeded"
)

// A modelSample is a sample as the contract describes it. Its class is its user number modulo 4.
type modelSample struct {
	handle sample.Handle
	age    int
	left   int // ticks; negative for an endless loop
}

func (s *modelSample) class() uint32 { return s.handle.User() % 4 }

// A voiceModel is the contract's rules for voices, which the test compares a System with. Its time moves in
// ticks of 10 ms. In a replay a tick moves the game clock, and the mixer renders any amount. Otherwise a tick renders 10 ms.
type voiceModel struct {
	*fixture
	replay   bool
	now      uint32
	slots    [sample.MaxVoices]*modelSample
	waiting  []*modelSample
	plays    int
	sequence int
	pauses   int
	handles  []sample.Handle
}

const tickFrames = ail.SampleRate / 100

func (m *voiceModel) wait(s *modelSample) bool {
	if s.left >= 0 || len(m.waiting) == sample.MaxWaiting {
		return false
	}
	m.waiting = append(m.waiting, s)
	slices.SortStableFunc(m.waiting, func(a, b *modelSample) int { return cmp.Compare(b.class(), a.class()) })
	return true
}

func (m *voiceModel) free(slot int) {
	m.slots[slot] = nil
	if len(m.waiting) > 0 {
		m.slots[slot], m.waiting = m.waiting[0], m.waiting[1:]
	}
}

func (m *voiceModel) start(user uint32, ticks int) {
	s := &modelSample{handle: sample.Handle(user << 8), age: m.plays, left: cmp.Or(ticks, -1)}
	slot := slices.Index(m.slots[:], nil)
	if slot < 0 {
		weakest := slices.MinFunc(m.slots[:], func(a, b *modelSample) int { return cmp.Or(cmp.Compare(a.class(), b.class()), a.age-b.age) })
		slot = sample.WaitingSlot
		if weakest.class() <= s.class() {
			slot = slices.Index(m.slots[:], weakest)
			m.wait(weakest)
		}
	}
	if slot != sample.WaitingSlot {
		m.slots[slot] = s
	}
	if slot != sample.WaitingSlot || m.wait(s) {
		m.plays, m.sequence = m.plays+1, m.sequence%255+1
		s.handle |= sample.Handle(m.sequence<<24 | slot)
	} else {
		s.handle = sample.NoHandle
	}
	got, _ := m.PlaySample(constant(0, tickFrames), user, 0, ticks, 127, 64)
	want(m.t, "the handle", got, s.handle)
	m.handles = append(m.handles, got)
}

func (m *voiceModel) find(name sample.Handle) *modelSample {
	for _, s := range slices.Concat(m.slots[:], m.waiting) {
		if s != nil && (s.handle == name || sample.Handle(s.handle.User()) == name) {
			return s
		}
	}
	return nil
}

func (m *voiceModel) startSome(t *rapid.T) {
	ticks := rapid.OneOf(rapid.Just(sample.Forever), rapid.IntRange(1, 9))
	for range rapid.IntRange(1, 40).Draw(t, "samples") {
		m.start(rapid.Uint32Range(300, 311).Draw(t, "user"), ticks.Draw(t, "ticks"))
	}
}

func (m *voiceModel) stop(t *rapid.T) {
	name := rapid.SampledFrom(m.handles).Draw(t, "sample")
	m.StopOneSample(name)
	if s := m.find(name); s != nil {
		m.waiting = slices.DeleteFunc(m.waiting, func(w *modelSample) bool { return w == s })
		if slot := slices.Index(m.slots[:], s); slot >= 0 {
			m.free(slot)
		}
	}
}

func (m *voiceModel) stopAll(*rapid.T) {
	m.StopSamples()
	m.slots, m.waiting, m.sequence, m.pauses = [sample.MaxVoices]*modelSample{}, nil, 0, 0
}

func (m *voiceModel) pause(t *rapid.T) {
	if rapid.IntRange(0, 2).Draw(t, "pause") == 0 {
		m.PauseSamples()
		m.pauses++
	} else {
		m.ResumeSamples()
		m.pauses = max(m.pauses-1, 0)
	}
}

func (m *voiceModel) tick(t *rapid.T) {
	for range rapid.IntRange(1, 5).Draw(t, "ticks") {
		m.now += 10
		if m.replay {
			m.render(rapid.IntRange(0, 2000).Draw(t, "frames"))
		} else {
			m.render(tickFrames)
			m.ChangePitchbendSample(0, 0) // any command hands out the free voices
		}
		for slot, s := range m.slots {
			if s != nil && s.left > 0 && (m.replay || m.pauses == 0) {
				s.left--
				if s.left == 0 {
					m.free(slot)
				}
			}
		}
	}
}

func (m *voiceModel) check(t *rapid.T) {
	status := m.SampleStatus()
	want(t, "the pause count", status.PausedCount, m.pauses)
	for slot, s := range m.slots {
		want(t, "that the slot is free", status.Voices[slot] == nil, s == nil)
		if s != nil {
			want(t, "the slot's handle", status.Voices[slot].Handle, s.handle)
		}
	}
	want(t, "the waiting loops", len(status.Waiting), len(m.waiting))
	for i, s := range m.waiting {
		want(t, "a waiting handle", status.Waiting[i].Handle, s.handle)
	}
	for _, name := range m.handles {
		want(t, name.String()+" playing", m.IsSamplePlaying(name), m.find(name) != nil)
	}
}

func TestVoicesAndHandlesFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &voiceModel{fixture: offline(t), replay: rapid.Bool().Draw(t, "replay"), now: 1<<32 - 100}
		m.SetGameClock(func() uint32 { return m.now }, func() bool { return m.replay })
		for user := uint32(300); user <= 311; user++ {
			m.SetSamplePriority(user, sample.Priority(user%4))
			m.handles = append(m.handles, sample.Handle(user))
		}
		t.Repeat(map[string]func(*rapid.T){
			"start": m.startSome, "stop": m.stop, "stop all": m.stopAll, "pause": m.pause, "tick": m.tick, "": m.check,
		})
	})
}
