package backend_test

import (
	"fmt"
	"log"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
)

func ExampleOpen() {
	out, err := backend.Open(backend.Config{
		Driver: null.Driver{}, // Leave this out to play on the sound card.
		Report: func(err error) {
			if err != nil {
				log.Print(err)
			}
		},
	}, func(stereo []float32) {
		clear(stereo) // A real program mixes its sound into stereo here.
	})
	if err != nil {
		log.Fatal(err)
	}
	defer out.Close()
	fmt.Println(out.Status().Driver)
	// Output: null
}
