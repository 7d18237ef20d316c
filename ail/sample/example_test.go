package sample_test

import (
	"fmt"
	"log"
	"os"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
)

// Rain gives its voice to a crowd of effects, and returns when one is free.
func Example() {
	snd := ail.OpenOffline(ail.Config{})
	defer snd.Close()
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
	fmt.Println(rain, "playing:", snd.IsSamplePlaying(rain), "waiting:", len(snd.SampleStatus().Waiting))

	snd.StopOneSample(200)
	fmt.Println(rain, "playing:", snd.IsSamplePlaying(rain), "waiting:", len(snd.SampleStatus().Waiting))
	// Output:
	// 0x01000D00 playing: true waiting: 1
	// 0x01000D00 playing: true waiting: 0
}
