package adpcm_test

import (
	"bytes"
	"fmt"
	"log"
	"math"

	"github.com/goail/goail/adpcm"
)

// beep returns a second of a 440 Hz tone, mono at 22,050 Hz.
func beep() []int16 {
	pcm := make([]int16, 22050)
	for i := range pcm {
		pcm[i] = int16(10000 * math.Sin(2*math.Pi*440*float64(i)/22050))
	}
	return pcm
}

func ExampleFormat_Decode() {
	// The format comes from a WAV file's fmt chunk, and the blocks from its data chunk.
	format := adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 8}
	data := []byte{100, 0, 20, 0, 0x21, 0x43, 0xa9, 0xcb}

	pcm := make([]int16, int(format.Frames(int64(len(data))))*format.Channels)
	if _, err := format.Decode(pcm, data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pcm)
	// Output: [100 118 145 180 221 205 180 149 111]
}

func ExampleFormat_WriteWAV() {
	format := adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}
	pcm := beep()
	data, err := format.Encode(pcm)
	if err != nil {
		log.Fatal(err)
	}

	var file bytes.Buffer
	if err := format.WriteWAV(&file, 22050, len(pcm)/format.Channels, data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(2*len(pcm), "bytes became", file.Len())
	// Output: 44100 bytes became 11324
}

func ExampleFormat_EncodeLoop() {
	format := adpcm.Format{Channels: 1}.ForXAudio2()
	data, dropped, err := format.EncodeLoop(beep())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d blocks of %d frames; %d frames dropped\n", len(data)/format.BlockSize, format.BlockFrames(), dropped)
	// Output: 43 blocks of 512 frames; 34 frames dropped
}

func ExampleDVI() {
	var encoder, decoder adpcm.DVI
	packet, heard := make([]byte, 80), make([]int16, 160)
	total := 0
	for pcm := beep(); len(pcm) > 1; {
		n := encoder.Encode(packet, pcm)
		pcm = pcm[n:]
		total += decoder.Decode(heard, packet[:n/2])
	}
	fmt.Println(total, "samples; in step:", encoder == decoder)
	// Output: 22050 samples; in step: true
}
