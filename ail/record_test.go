package ail_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/pull"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// recordedLines returns the lines of a recording after its header. The tests of cmd/ailtest render recordings.
func recordedLines(t *testing.T, folder string) []string {
	script, err := os.ReadFile(filepath.Join(folder, "calls.ail"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(script)), "\n")[2:]
}

func TestCloseIsRecordedWheneverItHasSomethingToUndo(t *testing.T) {
	folder := t.TempDir()
	snd := headless(t, func(config *ail.Config) { config.Record = folder })
	snd.must(snd.Close())
	files, _ := os.ReadDir(folder)
	want(t, "the number of files before any call", len(files), 0)

	snd.PauseSamples()
	snd.must(snd.Close()) // This ends the pause, although no driver is open.
	snd.must(snd.Close())
	want(t, "the recording", strings.Join(recordedLines(t, folder), "; "), "call PauseSamples; call Close")
}

// This test runs in real time, because it needs the game and the audio thread to race.
func TestACallIsRecordedAtTheFrameWhereItIsHeard(t *testing.T) {
	push := signal.Bytes(signal.Constant(0.5, 100_000))
	for name, call := range map[string]func(snd *fixture){
		"PushVideoAudio": func(snd *fixture) { snd.must(snd.PushVideoAudio(push)) },
		"FadeInSamples":  func(snd *fixture) { snd.FadeInSamples(0) },
	} {
		for range 10 {
			folder, out := t.TempDir(), pull.New()
			snd := live(t, func(config *ail.Config) { config.Backend, config.Record = out, folder })
			for snd.FadeOutSamples(1) > 0 {
				continue
			}
			snd.play(constant(0.5, 99), 13, sample.Forever)
			snd.must(snd.StartVideoAudio(ail.SampleRate, 1, true))
			snd.ResumeVideoAudio()

			var game sync.WaitGroup
			game.Go(func() { call(snd) })
			frames, first := 0, -1
			for block := make([]float32, 2*4); first < 0; frames += len(block) / 2 {
				if frames%4096 == 4092 {
					runtime.Gosched() // On js/wasm no other goroutine runs until this one yields.
				}
				snd.must(binary.Read(out, binary.LittleEndian, block))
				if i := slices.IndexFunc(block, func(v float32) bool { return v != 0 }); i >= 0 {
					first = frames + i/2 - mixer.Delay
				}
			}
			game.Wait()
			stalled := snd.Status().Rendered != mixer.Duration(int64(frames), ail.SampleRate)
			snd.must(snd.Close())
			if stalled {
				continue // The machine is so busy that a timer has rendered in place of this reader.
			}

			var at time.Duration
			for _, line := range recordedLines(t, folder) {
				if text, ok := strings.CutPrefix(line, "at "); ok {
					at, _ = time.ParseDuration(text)
				} else if strings.HasPrefix(line, "call "+name) {
					break
				}
			}
			want(t, fmt.Sprint("the time of ", name), at, mixer.Duration(int64(first), ail.SampleRate).Truncate(time.Microsecond))
		}
	}
}

// The replay makes each recorded poll at its recorded frame, and must end with the same mix.
func TestAFadePolledBesideRenderReplaysExactly(t *testing.T) {
	const frames, block = 20_000, 16
	folder := t.TempDir()
	snd, replay := offline(t, func(config *ail.Config) { config.Record = folder }), offline(t)
	snd.play(constant(0.5, 99), 13, sample.Forever)
	replay.play(constant(0.5, 99), 13, sample.Forever)
	var game sync.WaitGroup
	game.Go(func() {
		for range 20 {
			for snd.FadeOutSamples(20) > 0 {
				runtime.Gosched()
			}
			for snd.FadeInSamples(20) < 20 {
				runtime.Gosched()
			}
		}
	})
	heard := make([]float32, 2*frames)
	for out := range slices.Chunk(heard, 2*block) {
		snd.Render(out)
		runtime.Gosched()
	}
	game.Wait()

	var replayed []float32
	for _, line := range recordedLines(t, folder)[1:] {
		var seconds float64
		name, times := "", 1
		if n, _ := fmt.Sscanf(line, "at %fs", &seconds); n == 1 {
			replayed = append(replayed, replay.render(int(math.Round(seconds*ail.SampleRate))-len(replayed)/2)...)
			continue
		}
		_, _ = fmt.Sscanf(line, "call %s delay=20 times=%d", &name, &times)
		for range times {
			map[string]func(int) int{"FadeOutSamples": replay.FadeOutSamples, "FadeInSamples": replay.FadeInSamples}[name](20)
		}
	}
	want(t, "that the replay is what was heard", slices.Equal(replayed, heard), true)
}
