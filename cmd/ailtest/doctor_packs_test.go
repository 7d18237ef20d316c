package main

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
	"github.com/goail/goail/internal/signal"
)

func TestDoctorListsPacks(t *testing.T) {
	t.Setenv("AIL_BACKEND", "")
	bird, faint := builtin.Sounds.Read("bird"), signal.WAV(22050, 1, signal.Constant(0.001, 999))
	game := withArchives(disctest.US)
	dir := game.Rip().With("VOX", disctest.Files{"EN_001.VOX": archives["VOX/EN_000.VOX"], "FR_000.VOX": archives["VOX/EN_000.VOX"]}).With("soundpacks", disctest.Files{
		"a/samples/0.wav":      bird,
		"a/samples/1.wav":      bird,
		"a/samples/2 bird.wav": bird,
		"a/samples/rain.wav":   bird,
		"b/samples/0.wav":      faint,
		"b/vox/EN_000/2.1.wav": bird,
		"b/vox/EN_000/2.2.wav": bird,
		"b/music/track1.flac":  bird,
		"c/samples/2.wav":      bird[:30],
		"d.zip":                nil,
	}).Write(t)
	path := filepath.FromSlash
	synctest.Test(t, func(t *testing.T) {
		ailtest(t, "doctor", dir, "--backend", "null").gives(1,
			path("soundpacks/a/samples/0.wav is overridden by soundpacks/b/samples/0.wav"),
			"1.wav matches nothing: the game has no entry 1 in SAMPLES.HQR",
			"rain.wav matches nothing",
			"replaces 1 sound of samples: 0", "replaces 1 sound of EN_000: 2", "replaces 1 sound of music: TADPCM1",
			"EN_000 has 1 line not yet dubbed\n         EN_001 has 2 lines not yet dubbed\n         "+path("soundpacks/b/samples/0.wav is "), "dB quieter than the original",
			"2.wav will not play", "d.zip is not used",
			"All 25 pieces") // The US CD has no TADPCM1, but a pack supplies it.
	})
}
