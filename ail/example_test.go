package ail_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"slices"

	"github.com/goail/goail/ail"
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

// A test of a game's audio needs no sound card and never sleeps: time passes only in Render.
func ExampleOpenOffline() {
	snd := ail.OpenOffline(ail.Config{})
	defer snd.Close()

	// The code under test plays an explosion on the far left.
	explosion, err := os.ReadFile("../testdata/sweep.ogg")
	if err != nil {
		log.Panic(err)
	}
	handle, err := snd.PlaySample(explosion, 42, sample.PitchbendNormal, 1, 127, 0)
	if err != nil {
		log.Panic(err)
	}

	frames := make([]float32, 2*ail.SampleRate/10)
	snd.Render(frames)
	var left, right float64
	for frame := range slices.Chunk(frames, 2) {
		left, right = max(left, math.Abs(float64(frame[0]))), max(right, math.Abs(float64(frame[1])))
	}
	fmt.Println("loud on the left:", left > 0.1)
	fmt.Println("silent on the right:", right == 0)

	snd.Render(make([]float32, 2*10*ail.SampleRate))
	fmt.Println("playing 10 s later:", snd.IsSamplePlaying(handle))
	// Output:
	// loud on the left: true
	// silent on the right: true
	// playing 10 s later: false
}
