package mixer_test

import (
	"fmt"

	"github.com/goail/goail/mixer"
)

func Example() {
	queue := mixer.NewQueue(mixer.Rate, 1, 0)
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
