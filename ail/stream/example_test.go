package stream_test

import (
	"fmt"
	"log"
	"os"

	"github.com/goail/goail/ail"
)

// The Options menu parks the game's music, plays its own, and gives the first back where it was.
func Example() {
	snd := ail.OpenOffline(ail.Config{FS: os.DirFS("../../testdata")})
	defer snd.Close()
	tenth := make([]float32, 2*ail.SampleRate/10)

	if err := snd.PlayStream("SWEEP.WAV"); err != nil { // finds sweep.ogg
		log.Panic(err)
	}
	snd.Render(tenth)

	snd.PauseStream()
	if err := snd.PlayStream("surround.ogg"); err != nil {
		log.Panic(err)
	}
	snd.Render(tenth)

	snd.ResumeStream()
	fmt.Println(snd.StreamName(), "goes on at", snd.StreamStatus().Current.Position)
	// Output: SWEEP.WAV goes on at 100ms
}
