package mixer_test

import (
	"fmt"
	"log"

	"github.com/goail/goail/mixer"
)

func Example() {
	queue, err := mixer.NewQueue(mixer.Rate, 1)
	if err != nil {
		log.Panic(err)
	}
	queue.Write([]int16{16384, -8192})
	queue.Close()

	m := mixer.New(mixer.BandLimited)
	voice := m.Music.NewVoice(queue)
	voice.SetGain(1, 0.5)
	voice.Play()

	out := make([]float32, 2*(mixer.Delay+3))
	m.Render(out)
	fmt.Println(out[2*mixer.Delay:], voice.Ended())
	// Output: [0.5 0.25 -0.25 -0.125 0 0] true
}
