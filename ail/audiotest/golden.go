package audiotest

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/mixwav"
	"github.com/goail/goail/internal/signal"
)

var update = flag.Bool("audiotest.update", false, "write the golden files of WantGolden in place of comparing with them")

// goldenTolerance is about -80 dB. It allows for the rounding to 16 bits, and for last-bit changes in a decoder.
const goldenTolerance = 1e-4

// WantGolden checks that every frame of the sound is within 0.0001 of the WAV file at path.
// With go test -audiotest.update it writes that file, and its folder, in place of checking it.
func (s Sound) WantGolden(path string) Sound {
	s.test().Helper()
	if *update {
		_ = os.MkdirAll(filepath.Dir(path), 0o777) // If this fails, so does Create.
		if err := s.writeWAV(os.Create(path)); err != nil {
			s.test().Errorf("updating the golden file: %v", err)
		}
		return s
	}
	const advice = "; go test -audiotest.update writes the file"
	stereo, err := readGolden(path)
	if err != nil {
		return s.check(false, "the sound of %s: %v"+advice, path, err)
	}
	golden := Sound{Stereo: stereo, start: s.start}
	if len(stereo) != len(s.Stereo) {
		return s.check(false, "the sound of %s (%v), which has %d frames and not %d"+advice, path, golden, len(stereo)/2, len(s.Stereo)/2)
	}
	for i, wanted := range stereo {
		if math.Abs(float64(s.Stereo[i]-wanted)) > goldenTolerance {
			return s.check(false, "the sound of %s (%v), which differs from %v on"+advice, path, golden, s.timeOf(i))
		}
	}
	return s
}

func readGolden(path string) ([]float32, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	source, err := sound.OpenBytes(data)
	if err != nil {
		return nil, err
	}
	if info := source.Info(); info.Rate != ail.SampleRate || info.Channels != 2 || info.Container != "WAV" {
		return nil, fmt.Errorf("it is not a stereo WAV file at %d Hz", ail.SampleRate)
	}
	samples := make([]int16, 2*source.Info().Frames)
	_, err = source.Read(samples)
	return signal.Floats(samples), err
}

// writeWAV takes the results of a call that creates a file. It writes the sound to that file, and closes it.
func (s Sound) writeWAV(file *os.File, err error) error {
	if err != nil {
		return err
	}
	w := mixwav.NewWriter(file)
	return errors.Join(w.Write(s.Stereo), w.Close(), file.Close())
}
