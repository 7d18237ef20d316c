package ail_test

import (
	"strings"
	"testing"

	"github.com/goail/goail/ail"
)

func TestLogLines(t *testing.T) {
	snd := offline(t)
	snd.play(constant(0.5, 99), 1, 1)
	want(t, "the log while off", snd.takeLog(), "")

	snd.SfxLogEnable(true)
	want(t, "the first line", snd.takeLog(), "[SFX] SfxLogEnable enable=true version="+ail.Version()+" backend=offline")
	snd.IsSamplePlaying(1)
	snd.StreamName()
	snd.Status()
	snd.play(constant(0.5, 99), 13, 0)
	snd.FadeOutSamples(200)
	snd.FadeOutSamples(200)
	snd.StopOneSample(13)
	snd.ChangeVolumeCD(9)
	snd.MusicLogEnable(false)
	snd.StopCD()
	want(t, "the log", snd.takeLog(), `[SFX] PlaySample ALLOC size=242 user=13 pitchbend=4096 repeat=0 volume=127 pan=64 handle=0x02000D01 waiting=false
[SFX] FadeOutSamples delay=200
[SFX] StopOneSample sample=13
[CD] ChangeVolumeCD volume=9`)

	snd.SfxLogEnable(false)
	want(t, "that it fails", snd.PlayStream("100%s\n[SFX] x.wav") != nil, true)
	log := snd.takeLog()
	wantInLog(t, log, `[MUSIC] PlayStream name="100%s\n[SFX] x.wav" error=`)
	want(t, "the line breaks", strings.Count(log, "\n"), 0)
}
