package main

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/goail/goail/ail"
)

// playInOto plays a pull.Driver through oto. Keep the player, or it is garbage collected and stops.
func playInOto(out io.Reader) (*oto.Player, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: ail.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: 50 * time.Millisecond,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	player := context.NewPlayer(out)
	player.SetBufferSize(8 * ail.SampleRate / 20) // 50 ms, at 8 bytes a frame
	player.Play()
	return player, context.Err()
}
