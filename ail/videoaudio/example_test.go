package videoaudio_test

import (
	"fmt"
	"log"

	"github.com/goail/goail/ail/videoaudio"
	"github.com/goail/goail/mixer"
)

// A cutscene queues some of its soundtrack, and then lets it play.
func Example() {
	m := mixer.New(mixer.BandLimited)
	snd := videoaudio.NewPlayer(m.Video)
	const rate, channels, bytesPerSample = 44100, 2, 2
	if err := snd.StartVideoAudio(rate, channels, true); err != nil {
		log.Panic(err)
	}
	if err := snd.PushVideoAudio(make([]byte, 2*rate*channels*bytesPerSample)); err != nil {
		log.Panic(err)
	}
	snd.ResumeVideoAudio()

	m.Render(make([]float32, mixer.Rate)) // half a second
	fmt.Println(snd.Status(0).Queued, "left")
	// Output: 1.5s left
}
