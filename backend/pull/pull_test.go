package pull_test

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/pull"
)

const ms = time.Millisecond

// openCounter opens an Output whose samples count up from 0, so that a reader can tell if any are missing.
func openCounter(t *testing.T, out *pull.Driver) *backend.Output {
	var next float32
	output, err := backend.Open(backend.Config{
		Driver: out,
		Report: func(err error) { t.Errorf("reported %v", err) },
	}, func(stereo []float32) {
		for i := range stereo {
			stereo[i] = next
			next++
		}
	})
	devicetest.Check(t, err)
	t.Cleanup(func() { devicetest.Check(t, output.Close()) })
	return output
}

func read(t *testing.T, out *pull.Driver, size int) []byte {
	t.Helper()
	data := make([]byte, size)
	if n, err := out.Read(data); n != size || err != nil {
		t.Fatalf("Read of %d bytes gave %d, %v", size, n, err)
	}
	return data
}

func decode(t *testing.T, data []byte) []float32 {
	samples := make([]float32, len(data)/4)
	_, err := binary.Decode(data, binary.LittleEndian, samples)
	devicetest.Check(t, err)
	return samples
}

func wantCounting(t *testing.T, data []byte) {
	t.Helper()
	for i, sample := range decode(t, data) {
		if sample != float32(i) {
			t.Fatalf("sample %d is %v", i, sample)
		}
	}
}

func wantLevel(t *testing.T, out *pull.Driver, want float32) {
	t.Helper()
	if got := decode(t, read(t, out, 8))[0]; got != want {
		t.Fatalf("read a level of %v, want %v", got, want)
	}
}

func TestReadTakesAnyLengthAndNeverWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out, random, began := pull.New(), rand.New(rand.NewPCG(1, 2)), time.Now()
		openCounter(t, out)
		var data []byte
		for range 500 {
			data = append(data, read(t, out, random.IntN(1<<random.IntN(16)))...)
		}
		wantCounting(t, data)
		if waited := time.Since(began); waited != 0 {
			t.Errorf("waited %v", waited)
		}
	})
}

func TestBurstsLoseNothing(t *testing.T) {
	for _, burst := range []time.Duration{10 * ms, 100 * ms, 500 * ms, time.Second, 2 * time.Second} {
		for _, pieces := range []int{1, 7} {
			synctest.Test(t, func(t *testing.T) {
				out := pull.New()
				output := openCounter(t, out)
				var data []byte
				for i := range 8 {
					for range pieces {
						data = append(data, read(t, out, driver.Frames(burst)*8/pieces)...)
					}
					time.Sleep(burst + time.Duration(i%2)*100*ms) // Every other burst is late.
				}
				wantCounting(t, data)
				if s := output.Status(); s.Lost || s.Underruns != 0 {
					t.Errorf("with bursts of %v, the status is %+v", burst, s)
				}
			})
		}
	}
}

func TestTimeGoesOnWithoutAReader(t *testing.T) {
	for _, ahead := range []time.Duration{0, 500 * ms, 20 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			out := pull.New()
			p := devicetest.Play(t, backend.Config{Driver: out}, 0.5)
			read(t, out, driver.Frames(ahead)*8)
			time.Sleep(10 * time.Second)
			if got, want := p.Rendered(), ahead+10*time.Second-min(ahead, 2*time.Second); (got - want).Abs() > 50*ms {
				t.Errorf("after a read of %v and 10 s without one, %v is rendered, want %v", ahead, got, want)
			}
			p.WantReports("nothing reads")

			for range 100 {
				wantLevel(t, out, 0.5)
				time.Sleep(10 * ms)
			}
			p.WantReports("nothing reads", "")
		})
	}
}

func TestReadGivesTheSumOfTheOpenOutputs(t *testing.T) {
	out := pull.New()
	wantLevel(t, out, 0)
	first, second := devicetest.Play(t, backend.Config{Driver: out}, 0.25), devicetest.Play(t, backend.Config{Driver: out}, 0.5)
	wantLevel(t, out, 0.75)
	devicetest.Check(t, first.Close())
	wantLevel(t, out, 0.5)
	devicetest.Check(t, second.Close())
	wantLevel(t, out, 0)
}

func TestReadDoesNotAllocate(t *testing.T) {
	out, data := pull.New(), make([]byte, 10001)
	devicetest.Play(t, backend.Config{Driver: out}, 0.5)
	if allocs := testing.AllocsPerRun(100, func() { _, _ = out.Read(data) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkRead(b *testing.B) {
	out, second := pull.New(), make([]byte, driver.Rate*8)
	output, err := backend.Open(backend.Config{Driver: out}, func(stereo []float32) { clear(stereo) })
	devicetest.Check(b, err)
	defer output.Close()
	for b.Loop() {
		_, _ = out.Read(second)
	}
}
