package stream_test

import (
	"fmt"
	"log"
	"os"

	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// The Options menu parks the game's music, plays its own, and gives the first back where it was.
func Example() {
	m := mixer.New(mixer.BandLimited)
	snd := stream.NewPlayer(m.Music, feed.NewOfflineFeeder(m), install.NewFinder(os.DirFS("../../testdata")))
	defer snd.OpenStream() // This closes the files.
	tenth := make([]float32, 2*mixer.Rate/10)

	if err := snd.PlayStream("SWEEP.WAV"); err != nil { // finds sweep.ogg
		log.Panic(err)
	}
	m.Render(tenth)

	snd.PauseStream()
	if err := snd.PlayStream("surround.ogg"); err != nil {
		log.Panic(err)
	}
	m.Render(tenth)

	snd.ResumeStream()
	fmt.Println(snd.StreamName(), "goes on at", snd.Status().Current.Position)
	// Output: SWEEP.WAV goes on at 100ms
}
