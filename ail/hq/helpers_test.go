package hq_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hq"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/internal/signal"
)

const (
	ms    = time.Millisecond
	frame = 10 * ms
)

// steady returns a WAV file that holds one level, so that the output shows the gain.
func steady(length time.Duration) []byte {
	return signal.WAV(ail.SampleRate, 1, signal.Constant(0.25, int(length*ail.SampleRate/time.Second)))
}

// The test game has effects 1 to 20 and 110, of half a second each. Effect 99 is not a sound.
// Music 0 and 1 last 3 s, and music 2 half a second.
var (
	halfSecond = steady(500 * ms)
	musicFiles = fstest.MapFS{"0": {Data: steady(3 * time.Second)}, "1": {Data: steady(3 * time.Second)}, "2": {Data: halfSecond}}
	line       = hq.Line{Bank: "EN_000", Number: 5}
	assets     = func() hq.Memory {
		m := hq.Memory{
			Effects: map[int][]byte{99: []byte("not a sound")},
			Lines:   map[hq.Line][][]byte{line: {halfSecond, halfSecond}},
			Music:   map[int]string{0: "0", 1: "1", 2: "2", 3: "missing"},
		}
		for number := 1; number <= 20; number++ {
			m.Effects[number] = halfSecond
		}
		m.Effects[110] = halfSecond
		return m
	}()
)

// A streamSpy notes the commands of STREAM.H, and passes them on.
type streamSpy struct {
	stream.Interface
	commands []string
	volumes  []int
}

func (s *streamSpy) PlayStream(name string) error {
	s.commands = append(s.commands, "play"+name)
	return s.Interface.PlayStream(name)
}

func (s *streamSpy) StopStream() {
	s.commands = append(s.commands, "stop")
	s.Interface.StopStream()
}

func (s *streamSpy) PauseStream() {
	s.commands = append(s.commands, "pause")
	s.Interface.PauseStream()
}

func (s *streamSpy) ResumeStream() {
	s.commands = append(s.commands, "resume")
	s.Interface.ResumeStream()
}

func (s *streamSpy) ChangeVolumeStream(volume int) {
	s.volumes = append(s.volumes, volume)
	s.Interface.ChangeVolumeStream(volume)
}

// spied takes STREAM.H from the spy, whose methods win because they are embedded less deeply.
type spied struct {
	stream.Interface
	unspied
}

type unspied struct{ *ail.System }

// A game is a Layer on an offline System, with a clock and a random source that the test controls.
type game struct {
	*hq.Layer
	t     testing.TB
	sys   *audiotest.System
	log   []string // every call that the System got
	music *streamSpy

	clock        uint32
	clockStopped bool
	rolls        []int // the next random numbers; after them, always 0
	draws        []int // the n of each call of the random source
}

func newGame(t testing.TB) *game {
	g := &game{t: t}
	g.sys = audiotest.NewWithConfig(t, ail.Config{FS: musicFiles, Logger: ail.NewLineLogger(func(line string) { g.log = append(g.log, line) })})
	g.sys.SfxLogEnable(true)
	g.music = &streamSpy{Interface: g.sys.System}
	g.Layer = hq.New(spied{g.music, unspied{g.sys.System}}, assets, hq.Config{Clock: func() uint32 { return g.clock }, Random: g.random})
	g.log = nil
	return g
}

func (g *game) random(n int) (roll int) {
	g.draws = append(g.draws, n)
	if len(g.rolls) > 0 {
		roll, g.rolls = g.rolls[0], g.rolls[1:]
	}
	return roll
}

// run plays frames of 10 ms, and returns their sound.
func (g *game) run(d time.Duration) []float32 {
	g.t.Helper()
	var all []float32
	for range d / frame {
		all = append(all, g.sys.Advance(frame).Stereo...)
		if !g.clockStopped {
			g.clock += 10
		}
		g.must(g.Update())
	}
	return all
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) play(e hq.Effect) sample.Handle {
	g.t.Helper()
	handle, err := g.Play(e, sample.PanCentre)
	g.must(err)
	return handle
}

// wantVoices checks the playing samples, each written as "number pitch volume pan", in the order of their voices.
func (g *game) wantVoices(want ...string) {
	g.t.Helper()
	var got []string
	for _, p := range g.sys.Status().Samples.Voices {
		if p != nil {
			got = append(got, fmt.Sprint(p.User, p.Pitchbend, p.Volume, p.Pan))
		}
	}
	equal(g.t, "the voices", strings.Join(got, ", "), strings.Join(want, ", "))
}

// wantMusic checks the music that plays, by its name on the System and by its number. Paused music counts as "".
func (g *game) wantMusic(want string) {
	g.t.Helper()
	var name, number string
	if g.sys.IsStreamPlaying() {
		name = g.sys.StreamName()
	}
	if n, playing := g.Music(); playing {
		number = fmt.Sprint(n)
	}
	equal(g.t, "the music", name, want)
	equal(g.t, "the music's number", number, want)
}

// wantMusicVolumes checks the volumes that the stream has been given since the last time.
func (g *game) wantMusicVolumes(what string, want ...int) {
	g.t.Helper()
	equal(g.t, "the music's volumes "+what, fmt.Sprint(g.music.volumes), fmt.Sprint(want))
	g.music.volumes = nil
}

// calls returns the names of the System's calls since the last time.
func (g *game) calls() string {
	var names []string
	for _, line := range g.log {
		names = append(names, strings.Fields(line)[1])
	}
	g.log = nil
	return strings.Join(names, " ")
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
