package hq_test

import (
	"fmt"
	"log"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/hq"
)

func Example() {
	// A game would call ail.Open and hq.OpenInstall. This example needs no device and no game data.
	snd := ail.OpenOffline(ail.Config{})
	defer snd.Close()
	const wind, fountain = 20, 7
	sounds := hq.Memory{Effects: map[int][]byte{wind: audiotest.Tone(200, time.Second), fountain: audiotest.Tone(900, time.Second)}}
	layer := hq.New(snd, sounds, hq.Config{})

	scene := hq.Scene{View: hq.View{Width: 640, Height: 480}, Ambience: [4]*hq.Effect{new(hq.Endless(wind))}}
	if err := layer.EnterScene(scene); err != nil {
		log.Print(err)
	}
	loop := layer.NewLoop()
	if err := loop.Start(hq.Endless(fountain), hq.Position{X: 2000, Y: 240, Distance: 1680}); err != nil {
		log.Print(err)
	}
	fmt.Println("wind:", layer.IsPlaying(wind), "fountain:", loop.IsPlaying())

	// In a later frame the camera has come closer.
	if err := loop.Move(hq.Position{X: 500, Y: 240, Distance: 180}); err != nil {
		log.Print(err)
	}
	if err := layer.Update(); err != nil {
		log.Print(err)
	}
	fmt.Println("wind:", layer.IsPlaying(wind), "fountain:", loop.IsPlaying())
	// Output:
	// wind: true fountain: false
	// wind: true fountain: true
}

func ExampleView_Balance() {
	view := hq.View{Width: 640, Height: 480}
	fmt.Println(view.Balance(160, 240, 160))
	fmt.Println(view.Balance(-400, 240, 720))
	// Output:
	// 32 98 true
	// 0 0 false
}
