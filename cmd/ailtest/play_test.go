package main

import (
	"context"
	"maps"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

// remastered is an install with a pack that replaces the effect 0, a line of dialogue and a piece of music, each by a tone.
func remastered() disctest.Files {
	return disctest.Loose().With(".", archives).With("soundpacks/hd", disctest.Files{
		"samples/0 drum.wav": disctest.WAV(disctest.Tone("TADPCM2")),
		"vox/EN_000/1.wav":   disctest.WAV(disctest.Tone("TADPCM3")),
		"music/TADPCM1.wav":  disctest.WAV(disctest.Tone("TADPCM4")),
	})
}

func tones(names ...string) (pcm []int16) {
	for _, name := range names {
		pcm = append(pcm, disctest.Tone(name)...)
	}
	return pcm
}

func TestPlayHasWhatThePlayerHears(t *testing.T) {
	enter(t, disctest.Files{"mod/SAMPLES.HQR": archives["SAMPLES.HQR"]}.With("game", remastered()))
	for args, want := range map[string][]int16{
		"0 EN_000:1 tadpcm1 TADPCM5":               tones("TADPCM2", "TADPCM3", "TADPCM4", "TADPCM5"),
		"game/SAMPLES.HQR:0 game/vox/en_000.vox:1": tones("TADPCM2", "TADPCM3"),
		"TADPCM1 TADPCM5 --original":               tones("TADPCM1", "TADPCM4", "TADPCM5"),
		"TADPCM1 --original --loop":                tones("TADPCM1", "TADPCM4", "TADPCM1", "TADPCM4"),
		"game/soundpacks":                          tones("TADPCM4", "TADPCM2", "TADPCM3"),
		"SAMPLES.HQR:0 game/soundpacks/hd/music":   tones("TADPCM2", "TADPCM4"),
	} {
		ailtest(t, append([]string{"play", "--game", "game", "-f", "-o", "a.wav"}, strings.Fields(args)...)...).gives(0)
		if frame := firstDifference(samples(t, "a.wav"), want); frame >= 0 {
			t.Errorf("play %s differs from frame %d on", args, frame)
		}
	}
	if r := ailtest(t, "play", "--game", "game", "mod/SAMPLES.HQR:0", "2", "EN_000:1.2", "-o", "b.wav").gives(0); strings.Contains(r.out.String(), "soundpacks") {
		t.Errorf("a pack replaces what is not its sound:\n%s", &r.out)
	}
}

func TestPacksReplaceSoundsOnTheGamesDisc(t *testing.T) {
	tone := disctest.WAV(disctest.Tone("TADPCM2"))
	enter(t, withArchives(disctest.US).Rip().With("soundpacks/hd", disctest.Files{"samples/0.wav": tone, "vox/EN_000/1.wav": tone}))
	ailtest(t, "play", "0", "EN_000:1", "-o", "a.wav").gives(0)
	if frame := firstDifference(samples(t, "a.wav"), tones("TADPCM2", "TADPCM2")); frame >= 0 {
		t.Errorf("it differs from frame %d on", frame)
	}
}

func TestPartsThatDifferAreNotHeard(t *testing.T) {
	enter(t, disctest.Loose().With(".", archives).With("soundpacks/dub/vox/EN_000", disctest.Files{
		"2.1.wav": builtin.Sounds.Read("drum"), "2.2.wav": disctest.WAV(disctest.Tone("TADPCM2")),
	}))
	ailtest(t, "play", "EN_000:2", "-o", "a.wav").gives(0, "entry 2 of", "its parts differ in rate or channels")
	synctest.Test(t, func(t *testing.T) {
		ailtest(t, "doctor", "--backend", "null").gives(exitFailure, "2.1.wav will not play: its parts differ in rate or channels\n")
	})
}

func TestOneSoundLoopsWithoutASeam(t *testing.T) {
	enter(t, remastered())
	ailtest(t, "play", "0", "--loop", "-o", "a.wav").gives(0, "0 drum.wav")
	if got, want := samples(t, "a.wav"), tones("TADPCM2", "TADPCM2"); firstDifference(got, want) >= 0 {
		t.Errorf("it differs from frame %d of %d on", firstDifference(got, want), len(want)/2)
	}
	for _, sounds := range [][]string{{"0"}, {"0", "2"}} {
		synctest.Test(t, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			time.AfterFunc(5*time.Second, interrupt)
			ailtestWith(t, func(a *app) { a.ctx, a.driver = ctx, null.Driver{} }, append([]string{"play", "--loop"}, sounds...)...).gives(exitInterrupted)
		})
	}
}

func TestScriptsUseTheGamesPacksAndRecordingsDoNot(t *testing.T) {
	// The drum and the line last over 300 ms, and their replacements 50 ms.
	const text = "playsample 0\nplaysample EN_000:1\nwait 200ms\nshow voices\n"
	files := remastered()
	maps.Copy(files, disctest.Files{"script.ail": []byte(text), "calls.ail": []byte(text)})
	enter(t, files)
	ailtest(t, "render", "script.ail").gives(0, "0\nscript.ail: ")
	ailtest(t, "render", "calls.ail", "--game", ".").gives(0, "2\ncalls.ail: ")
	synctest.Test(t, func(t *testing.T) {
		ailtest(t, "run", "script.ail").gives(0, "0\nscript.ail: ")
		ailtestWith(t, typing("playmusic 0"), "console").gives(0, "soundpacks")
	})
}

func TestARecordingWithAPackRendersWithoutIt(t *testing.T) {
	t.Chdir(remastered().Write(t))
	folder := t.TempDir()
	g := &game{System: ail.OpenOffline(ail.Config{Record: folder, SoundPacks: "soundpacks", Mono: true})}
	_, _ = g.PlaySample(builtin.Sounds.Read("drum"), 0, 5000, 2, 100, 20)
	_ = g.PlayStream("music/TADPCM1.WAV")
	g.render(ail.SampleRate / 5)
	if err := g.Close(); err != nil {
		t.Fatal(err)
	}
	script := string(content(t, folder+"/calls.ail"))
	if frame := firstDifference(replayed(t, folder), as16Bit(g.heard)); frame >= 0 || !strings.Contains(script, "replacement=") {
		t.Errorf("the mixes differ from frame %d on. The recording:\n%s", frame, script)
	}
}
