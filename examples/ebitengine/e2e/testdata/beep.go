package main

import (
	"encoding/binary"
	"io"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/speaker"

	"github.com/goail/goail/ail"
)

// playInBeep plays a pull.Driver through beep.
func playInBeep(out io.Reader) error {
	if err := speaker.Init(ail.SampleRate, ail.SampleRate/10); err != nil {
		return err
	}
	speaker.Play(beep.StreamerFunc(func(frames [][2]float64) (int, bool) {
		samples := make([]float32, 2*len(frames))
		err := binary.Read(out, binary.LittleEndian, samples)
		for i, sample := range samples {
			frames[i/2][i%2] = float64(sample)
		}
		return len(frames), err == nil
	}))
	return nil
}
