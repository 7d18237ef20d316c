package hq_test

import (
	"errors"
	"testing"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hq"
)

// BenchmarkFrame times a frame of a stormy scene with four slots and queued music.
func BenchmarkFrame(b *testing.B) {
	for name, objects := range map[string]int{"Update": 0, "Update and 8 moving loops": 8} {
		b.Run(name, func(b *testing.B) {
			sys := ail.OpenOffline(ail.Config{FS: musicFiles})
			defer sys.Close()
			var clock uint32
			layer := hq.New(sys, assets, hq.Config{Clock: func() uint32 { return clock }})
			layer.SetStorm(true)
			scene := hq.Scene{View: outdoors.View, Ambience: [4]*hq.Effect{new(hq.Endless(1)), new(hq.Once(2)), new(hq.Once(3))}, Least: 2, Range: 5}
			err := errors.Join(layer.EnterScene(scene), layer.RequestMusic(0), layer.RequestMusic(1))
			loops := make([]*hq.Loop, objects)
			for i := range loops {
				loops[i] = layer.NewLoop()
				err = errors.Join(err, loops[i].Start(hq.Endless(5+i), centre))
			}
			b.ReportAllocs()
			for b.Loop() {
				clock += 16
				for _, loop := range loops {
					err = errors.Join(err, loop.Move(hq.Position{X: int(clock % 640)}))
				}
				err = errors.Join(err, layer.Update())
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkOpenInstall(b *testing.B) {
	for name, files := range releases(b) {
		dir := files.Write(b)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				game, err := hq.OpenInstall(nil, dir)
				if err != nil {
					b.Fatal(err)
				}
				game.Close()
			}
		})
	}
}
