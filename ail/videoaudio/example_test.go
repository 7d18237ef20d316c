package videoaudio_test

import (
	"fmt"
	"log"

	"github.com/goail/goail/ail"
)

// A cutscene queues some of its soundtrack, and then lets it play.
func Example() {
	snd := ail.OpenOffline(ail.Config{})
	defer snd.Close()

	const rate, channels, bytesPerSample = 44100, 2, 2
	if err := snd.StartVideoAudio(rate, channels, true); err != nil {
		log.Panic(err)
	}
	if err := snd.PushVideoAudio(make([]byte, 2*rate*channels*bytesPerSample)); err != nil {
		log.Panic(err)
	}
	snd.ResumeVideoAudio()

	snd.Render(make([]float32, ail.SampleRate)) // half a second
	fmt.Println(snd.VideoStatus().Queued, "left")
	// Output: 1.5s left
}
