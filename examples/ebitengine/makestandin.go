//go:build ignore

// This program writes the folder standin, from the synthetic sounds that ailtest has built in.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/goail/goail/ail/hqr"
)

func main() {
	var archive, dialogue bytes.Buffer
	check(hqr.Write(&archive, hqr.HQR, map[int][][]byte{
		0: {read("drop.wav")}, 13: {read("rain.wav")}, 30: {read("thunder.ogg")}, 109: {read("engine.wav")}, 110: {read("speech.wav")},
	}))
	check(hqr.Write(&dialogue, hqr.VOX, map[int][][]byte{0: {read("speech.wav")}}))
	check(os.MkdirAll("standin/music", 0o777))
	check(os.MkdirAll("standin/VOX", 0o777))
	check(os.WriteFile("standin/VOX/EN_000.VOX", dialogue.Bytes(), 0o666))
	check(os.WriteFile("standin/SAMPLES.HQR", archive.Bytes(), 0o666))
	check(os.WriteFile("standin/music/TADPCM1.ogg", read("theme.ogg"), 0o666))
	check(os.WriteFile("standin/music/TADPCM6.ogg", read("menu.ogg"), 0o666))
}

func read(name string) []byte {
	data, err := os.ReadFile("../../cmd/ailtest/internal/builtin/sounds/" + name)
	check(err)
	return data
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
