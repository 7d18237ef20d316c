package ail_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"runtime"
	"runtime/metrics"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/backend/pull"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

// A faultyFS has one file, a.wav, and calls fault for each read past its first megabyte. It counts the open files.
type faultyFS struct {
	files fstest.MapFS
	fault func() error
	open  int
}

func newFaultyFS(fault func() error) *faultyFS {
	return &faultyFS{files: fstest.MapFS{"a.wav": {Data: constant(0.5, 40*ail.SampleRate)}}, fault: fault}
}

func (f *faultyFS) use(config *ail.Config) { config.FS = f }

func (f *faultyFS) Open(name string) (fs.File, error) {
	file, err := f.files.Open(name)
	if err != nil || name != "a.wav" {
		return file, err
	}
	f.open++
	return faultyFile{file, f}, nil
}

type faultyFile struct {
	fs.File
	fsys *faultyFS
}

func (f faultyFile) Close() error {
	f.fsys.open--
	return f.File.Close()
}

func (f faultyFile) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) > 1<<20 {
		return 0, f.fsys.fault()
	}
	return copy(p, f.fsys.files["a.wav"].Data[offset:]), nil
}

func TestMusicThatCannotBeReadEndsWithAReport(t *testing.T) {
	for cause, fault := range map[string]func() error{
		"the disc is scratched": func() error { return errors.New("the disc is scratched") },
		"panicked: a bug":       func() error { panic("a bug") },
	} {
		fsys := newFaultyFS(fault)
		snd := offline(t, fsys.use)
		snd.must(snd.PlayStream("a.wav"))
		snd.wantOutput(0.5, 0.5)
		snd.render(30 * ail.SampleRate)
		want(t, "playing", snd.IsStreamPlaying(), false)
		wantInLog(t, snd.takeLog(), "[MUSIC] PlayStream name=a.wav", cause)

		for _, call := range []func(){snd.PauseStream, snd.PauseStream, snd.ResumeStream, snd.StopStream, snd.PauseStream, snd.OpenStream} {
			snd.must(snd.PlayStream("a.wav"))
			call()
		}
		want(t, "the open files", fsys.open, 0)
	}
}

func TestAStalledReadHoldsUpNothingElse(t *testing.T) {
	for _, isLive := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			stalled := make(chan struct{})
			fsys := newFaultyFS(func() error { <-stalled; return fs.ErrClosed })
			var snd *fixture
			if isLive {
				snd = live(t, fsys.use)
				snd.must(snd.PlayStream("a.wav"))
				time.Sleep(30 * time.Second)
				effect := snd.play(constant(0.5, 4410), 300, 1)
				time.Sleep(150 * time.Millisecond)
				want(t, "that an effect still ends on time", snd.IsSamplePlaying(effect), false)
			} else {
				snd = offline(t, fsys.use)
				snd.must(snd.PlayStream("a.wav"))
				go snd.Render(make([]float32, 2*30*ail.SampleRate))
				synctest.Wait()
			}
			want(t, "playing", snd.Status().Music.Current != nil, true)

			began := time.Now()
			err := snd.Close()
			want(t, "that Close is quick", time.Since(began) <= time.Second, true)
			want(t, "that Close reports a stalled goroutine", err != nil, isLive)
			close(stalled)
			synctest.Wait()
			want(t, "the open files", fsys.open, 0)
		})
	}
}

// noise returns quiet noise with no zero in it, so that a hole cannot pass for sound.
func noise(samples int) []int16 {
	x := signal.Noise(1, samples)
	for i := range x {
		x[i] = x[i]/4 | 1
	}
	return x
}

// wantPlayed checks that out is the mono samples, but for the fade at their end.
func wantPlayed(t *testing.T, out []float32, samples []int16) {
	t.Helper()
	left, _ := signal.Sides(out[2*mixer.Delay:])
	whole := len(samples) - 64
	want(t, "that the output is the source", slices.Equal(left[:whole], signal.Floats(samples[:whole])), true)
	want(t, "the peak after the end", signal.Peak(left[len(samples):]), 0)
}

func TestALongSampleRepeatsWithoutASeam(t *testing.T) {
	snd, samples := offline(t), noise(600_001)
	file := signal.WAV(ail.SampleRate, 1, samples)
	snd.play(file, 300, 2)
	clear(file)
	wantPlayed(t, snd.render(2*len(samples)+500), slices.Repeat(samples, 2))
}

func TestPartsPlayWithNoHoleBetweenThem(t *testing.T) {
	for _, repeat := range []int{1, 3} {
		snd, samples := offline(t), noise(50_000)
		var parts [][]byte
		for _, part := range [][]int16{samples[:1], samples[1:30_000], samples[30_000:]} {
			parts = append(parts, signal.WAV(ail.SampleRate, 1, part))
		}
		_, err := snd.PlaySampleParts(parts, sample.Dialogue, 0, repeat, 127, 64)
		snd.must(err)
		wantPlayed(t, snd.render(repeat*len(samples)+500), slices.Repeat(samples, repeat))
	}
}

func TestPartsThatDoNotFitTogetherAreRefused(t *testing.T) {
	snd, first := offline(t), constant(0.5, 99)
	for _, c := range []struct {
		parts [][]byte
		want  error
	}{
		{nil, sound.ErrMalformed},
		{[][]byte{first, nil}, sound.ErrMalformed},
		{[][]byte{first, signal.WAV(22050, 1, noise(99))}, sound.ErrUnsupported},
		{[][]byte{first, signal.WAV(ail.SampleRate, 2, noise(98))}, sound.ErrUnsupported},
		{slices.Repeat([][]byte{make([]byte, 1<<20)}, sound.MaxSampleSize>>20+1), sound.ErrTooLarge},
	} {
		if handle, err := snd.PlaySampleParts(c.parts, 1, 0, 1, 127, 64); handle != sample.NoHandle || !errors.Is(err, c.want) {
			t.Errorf("%d parts give %v and %v, want %v", len(c.parts), handle, err, c.want)
		}
	}
	wantInLog(t, snd.takeLog(), "part 2 of 2")
}

func TestALongCompressedSampleTakesAboutItsOwnSizeAndGivesItBack(t *testing.T) {
	liveHeap := func() int {
		runtime.GC()
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(heap)
		return int(heap[0].Value.Uint64())
	}
	snd, file := offline(t), slices.Repeat(readOgg(t), 4<<20/len(readOgg(t))) // A chain of many links.
	before := liveHeap()
	snd.play(file, 300, sample.Forever)
	snd.clock.Advance(time.Second).WantSound()
	if taken := liveHeap() - before; taken > 2*len(file) {
		t.Errorf("a file of %d bytes takes %d", len(file), taken)
	}
	snd.StopOneSample(300)
	if kept := liveHeap() - before; kept > len(file)/4 {
		t.Errorf("after the stop %d bytes are kept", kept)
	}
	runtime.KeepAlive(file)
}

func TestAReaderFasterThanRealTimeHearsNoHoles(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out := pull.New()
		snd, reference := live(t, func(config *ail.Config) { config.Backend = out }), offline(t)
		for _, s := range []*fixture{snd, reference} {
			s.must(s.PlayStream(s.addFile("a.wav", signal.WAV(ail.SampleRate, 1, noise(8*ail.SampleRate)))))
			s.play(readOgg(t), 300, 3)
		}
		synctest.Wait()
		got := make([]float32, 2*7*ail.SampleRate)
		snd.must(binary.Read(out, binary.LittleEndian, got))
		want(t, "that the output is the offline one", slices.Equal(got, reference.render(len(got)/2)), true)
	})
}

func TestAReaderDoesNotWaitForStalledMusic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stalled, out := make(chan struct{}), pull.New()
		fsys := newFaultyFS(func() error { <-stalled; return fs.ErrClosed })
		snd := live(t, fsys.use, func(config *ail.Config) { config.Backend = out })
		snd.must(snd.PlayStream("a.wav"))
		began := time.Now()
		snd.must(binary.Read(out, binary.LittleEndian, make([]float32, 2*30*ail.SampleRate)))
		if waited := time.Since(began); waited > 50*time.Millisecond {
			t.Errorf("the read takes %v", waited)
		}
		close(stalled)
	})
}

func TestNoCallForcesAGarbageCollection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		forced := []metrics.Sample{{Name: "/gc/cycles/forced:gc-cycles"}}
		metrics.Read(forced)
		before, snd, large := forced[0].Value.Uint64(), offline(t), constant(0.5, 1<<20)
		snd.StopOneSample(snd.play(large, 300, 1))
		snd.must(errors.Join(snd.StartVideoAudio(ail.SampleRate, 1, true), snd.PushVideoAudio(large), snd.Close()))
		time.Sleep(time.Minute)
		metrics.Read(forced)
		want(t, "the forced collections", forced[0].Value.Uint64(), before)
	})
}
