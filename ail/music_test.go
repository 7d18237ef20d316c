package ail_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

const pieceFrames = 3000

// quietNoise is so quiet that the limiter never acts, however many fade-outs overlap.
func quietNoise(seed uint64) []int16 {
	noise := signal.Noise(seed, pieceFrames)
	for i := range noise {
		noise[i] /= 16
	}
	return noise
}

// A modelPiece is a piece of music in the model. Each is a different noise, so the output shows which piece is at which frame.
type modelPiece struct {
	name   string // "" for a CD track
	frames []float32
}

// A musicModel is the contract's rules for music, which the test compares a System with.
type musicModel struct {
	*fixture
	current, parked   *modelPiece
	paused, suspended bool
	volumes           map[bool]float32 // by whether it is a CD track
}

func (m *musicModel) replace(p *modelPiece) { m.current, m.paused = p, false }

// listen renders some frames, and checks all that come after the ramps.
func (m *musicModel) listen(t *rapid.T) {
	n := rapid.IntRange(1, 1500).Draw(t, "frames")
	expected := make([]float32, n)
	if p := m.current; p != nil && !m.paused && !m.suspended {
		played := copy(expected, p.frames)
		for i := range played {
			expected[i] *= m.volumes[p.name == ""]
		}
		p.frames = p.frames[played:]
		if len(p.frames) == 0 {
			m.replace(nil)
		}
	}
	got, _ := signal.Sides(m.render(n))
	for i := settleFrames; i < n; i++ {
		if got[i] != expected[i-mixer.Delay] {
			t.Fatalf("frame %d is %v, want %v", i, got[i], expected[i-mixer.Delay])
		}
	}
}

func (m *musicModel) actions() map[string]func(*rapid.T) {
	either := func(t *rapid.T, calls ...func()) { rapid.SampledFrom(calls).Draw(t, "call")() }
	noise := func(seed uint64) []float32 { return signal.Floats(quietNoise(seed)) }
	for seed, name := range []string{"a.wav", "b.wav", "music/Track02.wav"} {
		m.addFile(name, signal.WAV(ail.SampleRate, 1, quietNoise(uint64(seed))))
	}
	return map[string]func(*rapid.T){
		"listen": m.listen,
		"play": func(t *rapid.T) {
			either(t, func() { m.must(m.PlayStream("a.wav")); m.replace(&modelPiece{"a.wav", noise(0)}) },
				func() { m.must(m.PlayStream("b.wav")); m.replace(&modelPiece{"b.wav", noise(1)}) },
				func() { m.must(m.PlayCD(2)); m.replace(&modelPiece{"", noise(2)}) },
				func() { m.must(m.PlayStream("")) })
		},
		"stop": func(t *rapid.T) {
			either(t, m.StopStream, m.StopCD, func() { want(t, "not found", errors.Is(m.PlayStream("c.wav"), install.ErrNotFound), true) })
			m.replace(nil)
		},
		"pause": func(t *rapid.T) {
			either(t, m.PauseStream, m.PauseCD)
			m.parked, m.paused = m.current, m.current != nil
		},
		"resume": func(t *rapid.T) {
			either(t, m.ResumeStream, m.ResumeCD)
			if m.parked != nil {
				m.replace(m.parked)
				m.parked = nil
			}
		},
		"other": func(t *rapid.T) {
			volume := rapid.IntRange(0, 127).Draw(t, "volume")
			either(t, func() { m.SuspendStreamOutput(); m.suspended = true },
				func() { m.ResumeStreamOutput(); m.suspended = false },
				func() { m.ChangeVolumeStream(volume); m.volumes[false] = float32(volume) / 127 },
				func() { m.ChangeVolumeCD(volume); m.volumes[true] = float32(volume) / 127 },
				func() { m.OpenStream(); m.replace(nil); m.parked, m.suspended = nil, false })
		},
		"": func(t *rapid.T) {
			on, name, status := m.current != nil, "", m.StreamStatus()
			if on {
				name = m.current.name
				want(t, "the position", status.Current.Position, mixer.Duration(int64(pieceFrames-len(m.current.frames)), ail.SampleRate))
			}
			want(t, "IsStreamPlaying", m.IsStreamPlaying(), on && !m.paused)
			want(t, "IsCDPlaying", m.IsCDPlaying(), on && name == "")
			want(t, "StreamName", m.StreamName(), name)
			want(t, "parked, paused, suspended", [...]bool{status.Parked != nil, status.Paused, status.Suspended}, [...]bool{m.parked != nil, m.paused, m.suspended})
		},
	}
}

func TestParkPauseAndSuspendFollowTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &musicModel{fixture: offline(t), volumes: map[bool]float32{false: 1, true: 1}}
		t.Repeat(m.actions())
	})
}

func TestParkIsExactInResampledOgg(t *testing.T) {
	straight, parked := offline(t), offline(t)
	for _, snd := range []*fixture{straight, parked} {
		snd.must(snd.PlayStream(snd.addFile("a.ogg", readOgg(t))))
		snd.render(3001)
	}
	parked.PauseStream()
	parked.must(parked.PlayStream("a.ogg"))
	parked.render(2000)
	parked.ResumeStream()
	got, expected := parked.render(5000)[2*settleFrames:], straight.render(5000)[2*settleFrames:]
	want(t, "that it goes on exactly", slices.Equal(got, expected) && signal.Peak(got) > 0.1, true)
}
