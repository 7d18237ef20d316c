package hqr_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/goail/goail/ail/hqr"
)

// This example builds a small archive of dialogue in memory, and reads it back.
// A game passes an *os.File and its size instead, or a file inside a disc image.
func Example() {
	var file bytes.Buffer
	err := hqr.Write(&file, hqr.VOX, map[int][][]byte{
		0: {[]byte("RIFF hello")},
		2: {[]byte("RIFF a long line"), []byte("RIFF and its end")},
	})
	if err != nil {
		log.Fatal(err)
	}

	archive, err := hqr.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()), hqr.VOX)
	if err != nil {
		log.Fatal(err)
	}
	for index := range archive.Len() {
		parts, err := archive.Entry(index)
		if errors.Is(err, hqr.ErrAbsent) {
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d: %q\n", index, parts)
	}
	// Output:
	// 0: ["\x00IFF hello"]
	// 2: ["\x01IFF a long line" "\x00IFF and its end"]
}
