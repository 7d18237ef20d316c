package audiotest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/ail/sample"
)

// The code under test plays a tone an octave up, at half volume, on the left.
func Example() {
	t := new(testing.T) // A real test is given its t.

	snd := audiotest.New(t)
	_, _ = snd.PlaySample(audiotest.Tone(440, time.Second), 42, 2*sample.PitchbendNormal, 1, 64, 0)
	heard := snd.Advance(400 * time.Millisecond).WantPitch(880).WantPan(0).WantLevel(audiotest.ToneLevel - 6)
	fmt.Println(heard)

	snd.StopOneSample(42)
	fmt.Println(snd.Advance(time.Second).WantSilence())
	// Output:
	// -12.0 dB at pan 0, strongest at 880.0 Hz
	// silence
}
