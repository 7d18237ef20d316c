package sound

import (
	"slices"
	"testing"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/internal/signal"
)

func TestRecycledMemoryLeavesNoTrace(t *testing.T) {
	whole := func(c *Clip, err error) (samples []int16) {
		if err != nil {
			t.Fatal(err)
		}
		for len(samples) < c.Len()*c.Channels() {
			samples = append(samples, c.At(len(samples)/c.Channels())...)
		}
		return samples
	}
	var pool Pool
	for round := range 12 {
		frames := 40000 - 1001*round
		for _, file := range [][]byte{
			signal.WAV(22050, 1, signal.Noise(uint64(round), frames)),
			signal.WAV(22050, 2, signal.Bytes(signal.Noise(uint64(round), frames/2))),
			signal.ADPCM(adpcm.Format{Codec: adpcm.IMA, Channels: 1 + round%3, BlockSize: 768}, 22050, frames),
		} {
			clip, err := pool.Load(file)
			if !slices.Equal(whole(clip, err), whole(Load(file))) {
				t.Fatalf("round %d: the clip differs from one in fresh memory", round)
			}
			pool.Recycle(clip)
			pool.Recycle(clip)
		}
	}
}

func TestPoolLendsMemoryToOneClipAtATime(t *testing.T) {
	var pool Pool
	load := func() (*Clip, *int16) {
		clip, err := pool.Load(signal.WAV(22050, 1, make([]int16, 999)))
		if err != nil {
			t.Fatal(err)
		}
		return clip, &clip.At(0)[0]
	}
	clip, first := load()
	pool.Recycle(clip)
	pool.Recycle(clip)
	_, second := load()
	if _, third := load(); second != first || third == first {
		t.Errorf("three clips are at %p, %p and %p", first, second, third)
	}
}
