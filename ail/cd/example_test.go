package cd_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/goail/goail/ail"
)

// A cue sheet beside the game names the tracks. This one has a second of silence as track 2.
func Example() {
	snd := ail.OpenOffline(ail.Config{FS: fstest.MapFS{
		"disc.cue":    {Data: []byte("FILE track02.bin BINARY\n TRACK 02 AUDIO\n INDEX 01 00:00:00\n")},
		"track02.bin": {Data: make([]byte, 75*2352)},
	}})
	defer snd.Close()

	snd.SetDiscImage("disc.cue")
	if err := snd.PlayCD(2); err != nil {
		log.Panic(err)
	}
	fmt.Println(snd.IsCDPlaying())
	snd.Render(make([]float32, 2*ail.SampleRate))
	fmt.Println(snd.IsCDPlaying())
	// Output:
	// true
	// false
}
