package sample_test

import (
	"fmt"
	"log"
	"os"

	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// Rain gives its voice to a crowd of effects, and returns when one is free.
func Example() {
	m := mixer.New(mixer.BandLimited)
	snd := sample.NewPlayer(m.Samples, feed.NewOfflineFeeder(m))
	data, err := os.ReadFile("../../testdata/sweep.ogg")
	if err != nil {
		log.Panic(err)
	}
	play := func(user uint32, repeat int) sample.Handle {
		handle, err := snd.PlaySample(data, user, sample.PitchbendNormal, repeat, 40, sample.PanCentre)
		if err != nil {
			log.Panic(err)
		}
		return handle
	}

	rain := play(13, sample.Forever)
	for range sample.MaxVoices {
		play(200, 1)
	}
	fmt.Println(rain, "playing:", snd.IsSamplePlaying(rain), "waiting:", len(snd.Status().Waiting))

	snd.StopOneSample(200)
	fmt.Println(rain, "playing:", snd.IsSamplePlaying(rain), "waiting:", len(snd.Status().Waiting))
	// Output:
	// 0x01000D00 playing: true waiting: 1
	// 0x01000D00 playing: true waiting: 0
}
