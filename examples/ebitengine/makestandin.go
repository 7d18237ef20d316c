//go:build ignore

// This program writes the files of the folder standin, from the synthetic sounds that ailtest has built in.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/goail/goail/ail/hqr"
)

func main() {
	speech := [][]byte{read("speech.wav")}
	var effects, dialogue bytes.Buffer
	check(hqr.Write(&effects, hqr.HQR, map[int][][]byte{
		0: {read("drop.wav")}, 13: {read("rain.wav")}, 30: {read("thunder.ogg")}, 109: {read("engine.wav")}, 110: speech,
	}))
	check(hqr.Write(&dialogue, hqr.VOX, map[int][][]byte{0: speech}))
	check(os.WriteFile("standin/SAMPLES.HQR", effects.Bytes(), 0o666))
	check(os.WriteFile("standin/VOX/EN_000.VOX", dialogue.Bytes(), 0o666))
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
