package ail_test

import (
	"fmt"
	"log"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/sample"
)

// A game opens the default device, and carries on in silence if there is none.
func ExampleOpen() {
	snd, err := ail.Open(ail.Config{})
	if err != nil {
		log.Println("no sound:", err)
	}
	defer snd.Close()

	if err := snd.PlayStream("music/TADPCM1.WAV"); err != nil {
		log.Println(err)
	}
}

// An offline System needs no sound card, and its time passes only in Render. Package audiotest builds tests on this.
func ExampleOpenOffline() {
	snd := ail.OpenOffline(ail.Config{})
	defer snd.Close()

	handle, err := snd.PlaySample(audiotest.Tone(440, time.Second), 42, sample.PitchbendNormal, 1, 127, 0)
	if err != nil {
		log.Panic(err)
	}
	second := make([]float32, 2*ail.SampleRate) // Left and right are interleaved.
	snd.Render(second)
	fmt.Printf("peaks %.1f, playing %v\n", snd.Status().Levels.Peak, snd.IsSamplePlaying(handle))
	snd.Render(second)
	fmt.Printf("peaks %.1f\n", snd.Status().Levels.Peak)
	// Output:
	// peaks [0.5 0.0], playing false
	// peaks [0.0 0.0]
}
