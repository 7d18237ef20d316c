package feed

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/mixer"
)

// A countingSource gives a steady level for a number of frames, and then an error.
type countingSource struct {
	length, read int
	err          error
	released     int
	reports      []error
}

func (s *countingSource) Read(dst []int16) (int, error) {
	n := min(len(dst), s.length-s.read)
	if n == 0 {
		return 0, s.err
	}
	for i := range n {
		dst[i] = 1 << 14
	}
	s.read += n
	return n, nil
}

// eachKind runs a test for each of the three ways in which a feed is filled. The source is playing when test is called.
func eachKind(t *testing.T, template countingSource, test func(t *testing.T, source *countingSource, f *Feed, render func(frames int))) {
	for name, kind := range map[string]struct{ offline, slow bool }{"audio thread": {}, "goroutine": {slow: true}, "offline": {true, true}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				source, m := new(template), mixer.New(mixer.BandLimited)
				feeder := newFeeder(m, kind.offline)
				sound := Sound{
					Source: source, Rate: mixer.Rate, MaxSpeed: 1, Slow: kind.slow,
					Release: func() { source.released++ }, Report: func(err error) { source.reports = append(source.reports, err) },
				}
				buffer, err := mixer.NewStreamBuffer(sound.Rate, 1, sound.Ahead())
				if err != nil {
					t.Fatal(err)
				}
				f := feeder.Start(sound, buffer)
				m.Music.NewVoice(buffer).Play()
				test(t, source, f, func(frames int) {
					m.Render(make([]float32, 2*frames))
					synctest.Wait()
				})
				if err := feeder.Wait(time.Second); err != nil {
					t.Error(err)
				}
			})
		})
	}
}

func TestAFeedReadsABoundedWayAheadUntilItIsStopped(t *testing.T) {
	eachKind(t, countingSource{length: 600 * mixer.Rate, err: io.EOF}, func(t *testing.T, source *countingSource, f *Feed, render func(int)) {
		render(10 * mixer.Rate)
		if source.read <= 10*mixer.Rate || source.read > 12*mixer.Rate || source.released != 0 {
			t.Errorf("after 10 s it has read %d frames and released the source %d times", source.read, source.released)
		}
		read := source.read
		f.Stop()
		f.Stop()
		render(10 * mixer.Rate)
		if source.read != read || source.released != 1 {
			t.Errorf("after Stop it has read %d more frames and released the source %d times", source.read-read, source.released)
		}
	})
}

func TestAFeedReleasesItsSourceAtTheEndAndReportsAnErrorOnce(t *testing.T) {
	for end, reports := range map[error]int{io.EOF: 0, errors.New("scratched"): 1} {
		eachKind(t, countingSource{length: 3 * mixer.Rate, err: end}, func(t *testing.T, source *countingSource, f *Feed, render func(int)) {
			render(4 * mixer.Rate)
			released := source.released
			f.Stop()
			if source.read != source.length || released != 1 || source.released != 1 || len(source.reports) != reports {
				t.Errorf("with %v the source ends as %+v", end, source)
			}
		})
	}
}

func TestAGoroutineDecodesALittleForEachChunkUntilItIsASecondAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, m := &countingSource{length: 600 * mixer.Rate}, mixer.New(mixer.BandLimited)
		sound := Sound{Source: source, Rate: mixer.Rate, MaxSpeed: 1, Slow: true, Release: func() {}}
		buffer, err := mixer.NewStreamBuffer(sound.Rate, 1, sound.Ahead())
		if err != nil {
			t.Fatal(err)
		}
		defer NewFeeder(m).Start(sound, buffer).Stop()
		m.Music.NewVoice(buffer).Play()
		const frames = 256
		for chunk := range 3 * mixer.Rate / frames {
			before := source.read
			time.Sleep(mixer.Duration(frames, mixer.Rate))
			m.Render(make([]float32, 2*frames))
			synctest.Wait()
			if read := source.read - before; read > topUpFrames+stepSamples {
				t.Fatalf("chunk %d made it read %d frames", chunk, read)
			}
			if chunk*frames > mixer.Rate/2 && buffer.Len() < mixer.Rate-frames {
				t.Fatalf("after chunk %d only %d frames are buffered", chunk, buffer.Len())
			}
		}
	})
}
