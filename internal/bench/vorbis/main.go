//go:build peers

// Vorbis prints the speed of decoding an Ogg Vorbis file to 16-bit frames, beside
// that of stb_vorbis in the same process. It needs a C compiler and Debian's
// libstb-dev.
//
//	go run -tags peers ./internal/bench/vorbis [FILE.ogg]
package main

/*
#cgo CFLAGS: -O2
#cgo LDFLAGS: -lm
#include <time.h>
#include <stb/stb_vorbis.h>

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

// stb_decode decodes the file, one buffer at a time, and returns the number of frames.
static long stb_decode(const unsigned char *file, int size, int channels, short *buffer, int samples) {
	stb_vorbis *v = stb_vorbis_open_memory(file, size, NULL, NULL);
	long total = 0;
	for (int n; v && (n = stb_vorbis_get_samples_short_interleaved(v, channels, buffer, samples)) > 0;)
		total += n;
	stb_vorbis_close(v);
	return total;
}
*/
import "C"

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"github.com/goail/goail/ail/sound"
)

const (
	defaultFile = "testdata/sweep.ogg"
	rounds      = 15
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := compare(cmp.Or(flag.Arg(0), defaultFile)); err != nil {
		log.Fatal(err)
	}
}

func compare(path string) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	buffer := make([]int16, 8192)
	// The two decoders take turns, and the best round of each counts. The process's
	// CPU time is measured, so the garbage collector's work is included.
	ours, theirs := math.Inf(1), math.Inf(1)
	var seconds float64
	for range rounds {
		start := C.cpu_seconds()
		info, frames, err := decode(file, buffer)
		if err != nil {
			return err
		}
		middle := C.cpu_seconds()
		stbFrames := C.stb_decode((*C.uchar)(&file[0]), C.int(len(file)), C.int(info.Channels), (*C.short)(&buffer[0]), C.int(len(buffer)))
		ours, theirs = min(ours, float64(middle-start)), min(theirs, float64(C.cpu_seconds()-middle))
		if int(stbFrames) != frames {
			return fmt.Errorf("%s: stb_vorbis gives %d frames and goail %d, so their times do not compare", path, stbFrames, frames)
		}
		seconds = float64(frames) / float64(info.Rate)
	}
	fmt.Printf("Vorbis, %.1f s, times real time: goail %.0f, stb_vorbis %.0f (%.2fx)\n", seconds, seconds/ours, seconds/theirs, theirs/ours)
	return nil
}

func decode(file []byte, buffer []int16) (info sound.Info, frames int, err error) {
	src, err := sound.OpenBytes(file)
	if err != nil {
		return info, 0, err
	}
	for err == nil {
		var n int
		n, err = src.Read(buffer)
		frames += n
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return src.Info(), frames, err
}
