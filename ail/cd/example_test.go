package cd_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/goail/goail/ail/cd"
	"github.com/goail/goail/ail/install"
	"github.com/goail/goail/ail/stream"
	"github.com/goail/goail/mixer"
	"github.com/goail/goail/mixer/feed"
)

// A cue sheet beside the game names the tracks. This one has a second of silence as track 2.
func Example() {
	finder := install.NewFinder(fstest.MapFS{
		"disc.cue":    {Data: []byte("FILE track02.bin BINARY\n TRACK 02 AUDIO\n INDEX 01 00:00:00\n")},
		"track02.bin": {Data: make([]byte, 75*2352)},
	})
	finder.SetDiscImage("disc.cue")
	m := mixer.New(mixer.BandLimited)
	snd := cd.NewPlayer(stream.NewPlayer(m.Music, feed.NewOfflineFeeder(m), finder), finder)
	if err := snd.PlayCD(2); err != nil {
		log.Panic(err)
	}
	fmt.Println(snd.IsCDPlaying())
	m.Render(make([]float32, 2*mixer.Rate))
	fmt.Println(snd.IsCDPlaying())
	// Output:
	// true
	// false
}
