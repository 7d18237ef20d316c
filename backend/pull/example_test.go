package pull_test

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend/pull"
)

func Example() {
	out := pull.New()
	snd, err := ail.Open(ail.Config{Backend: out})
	if err != nil {
		panic(err)
	}
	defer snd.Close()

	// Play something: here, a cutscene's 8-bit mono sound that stays at half of full scale.
	if err := snd.StartVideoAudio(ail.SampleRate, 1, false); err != nil {
		panic(err)
	}
	if err := snd.PushVideoAudio(bytes.Repeat([]byte{192}, 10*ail.SampleRate)); err != nil {
		panic(err)
	}
	snd.ResumeVideoAudio()

	// A game hands out to Ebitengine's NewPlayerF32 or oto's NewPlayer, which read it like this.
	frames := make([][2]float32, ail.SampleRate/10)
	if err := binary.Read(out, binary.LittleEndian, frames); err != nil {
		panic(err)
	}
	fmt.Printf("left and right: %.2f\n", frames[len(frames)-1])
	// Output: left and right: [0.50 0.50]
}
