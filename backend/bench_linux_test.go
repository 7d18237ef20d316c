package backend_test

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/backend/oto"
	"github.com/goail/goail/backend/pulse"
	"github.com/goail/goail/backend/sdl"
)

// window is how long gaps are counted.
const window = 15 * time.Second

// BenchmarkDevice measures each driver in real time on a private PulseAudio server. Run it with -benchtime 1x.
func BenchmarkDevice(b *testing.B) {
	for _, m := range []struct {
		name        string
		run         func(*testing.B, *devicetest.Rig)
		needsDevice bool
	}{
		{"delay", measureDelay, true},
		{"wake", measureWake, true},
		{"garbage", func(b *testing.B, r *devicetest.Rig) { measureGarbage(b, r, 2<<20) }, true},
		{"bigHeap", func(b *testing.B, r *devicetest.Rig) { measureGarbage(b, r, 32<<20) }, true},
		{"spin", measureSpin, true},
		{"busy", measureBusy, true},
		{"idle", measureIdle, false},
		{"rounds", measureRounds, false},
	} {
		for _, config := range []backend.Config{
			{Driver: null.Driver{}},
			{Driver: pulse.Driver{}},
			{Driver: oto.Driver{}},
			{Driver: sdl.Driver{}},
			{Driver: sdl.Driver{}, Latency: 5 * time.Millisecond},
		} {
			name := config.Driver.Name()
			if m.needsDevice && name == "null" {
				continue
			}
			if config.Latency > 0 {
				name += "-" + config.Latency.String()
			}
			b.Run(m.name+"/"+name, func(b *testing.B) {
				setup := devicetest.Setup{Config: config}
				if name != "null" {
					setup.Server = devicetest.PulseAudio()
				}
				setup.InChild(b, func(r *devicetest.Rig) { m.run(b, r) })
			})
		}
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// countGaps reports the gaps in a steady sound while load is called again and again.
func countGaps(b *testing.B, r *devicetest.Rig, status func() backend.Status, load func()) {
	time.Sleep(time.Second)
	gaps := r.Sink.Gaps()
	for began := time.Now(); time.Since(began) < window; {
		load()
	}
	b.ReportMetric(float64(r.Sink.Gaps()-gaps), "gaps")
	b.ReportMetric(float64(status().Underruns), "underruns")
	b.ReportMetric(milliseconds(status().Latency), "ms-buffer")
}

func waitASecond() { time.Sleep(time.Second) }

func measureDelay(b *testing.B, r *devicetest.Rig) {
	r.Start()
	p := r.Play(0)
	waitASecond()
	var delays []time.Duration
	for range 30 {
		began := time.Now()
		p.SetLevel(0.5)
		time.Sleep(80 * time.Millisecond)
		r.Sink.Hear(0.5)
		delays = append(delays, r.Sink.Onset().Sub(began))
		p.SetLevel(0)
		time.Sleep(80*time.Millisecond + rand.N(30*time.Millisecond))
		r.Sink.Hear(0)
	}
	slices.Sort(delays)
	b.ReportMetric(milliseconds(delays[len(delays)/2]), "ms-delay")
	p.SetLevel(0.5)
	countGaps(b, r, p.Status, waitASecond)
}

// measureWake times the first sound after a suspension, and counts the gaps in its first moments.
func measureWake(b *testing.B, r *devicetest.Rig) {
	r.Start()
	p := r.Play(0)
	var delays []time.Duration
	var gaps int
	for range 11 {
		p.SetIdle(true)
		time.Sleep(2*time.Second + rand.N(30*time.Millisecond))
		began, before := time.Now(), r.Sink.Gaps()
		p.SetIdle(false)
		time.Sleep(300 * time.Millisecond)
		r.Sink.Hear(0.5)
		delays, gaps = append(delays, r.Sink.Onset().Sub(began)), gaps+r.Sink.Gaps()-before
	}
	b.ReportMetric(milliseconds(slices.Max(delays)), "ms-worst")
	slices.Sort(delays)
	b.ReportMetric(milliseconds(delays[len(delays)/2]), "ms-delay")
	b.ReportMetric(float64(gaps), "gaps")
}

// measureGarbage makes 80 MB/s of garbage as a game would, a burst at each frame, beside a live heap of that size.
func measureGarbage(b *testing.B, r *devicetest.Rig, heapSize int) {
	const frameRate, objectSize = 60, 1024
	type object struct {
		_ *object // A pointer makes the collector scan the object.
		_ [objectSize - 8]byte
	}
	heap := make([]*object, heapSize/objectSize)
	frames := time.Tick(time.Second / frameRate)
	r.Start()
	countGaps(b, r, r.Play(0.5).Status, func() {
		for range 80_000_000 / frameRate / objectSize {
			heap[rand.N(len(heap))] = new(object)
		}
		<-frames
	})
}

// measureSpin waits in busy loops for fades and samples to end, as the engine does, while a cutscene's sound plays.
func measureSpin(b *testing.B, r *devicetest.Rig) {
	const fade = 200
	// A silent VOC file: the header, and one block of 256 frames.
	silence := append([]byte("Creative Voice File\x1a\x1a\x00\x0a\x01\x29\x11\x01\x02\x01\x00\x9c\x00"), bytes.Repeat([]byte{128}, 256)...)
	r.Start()
	snd, err := ail.Open(ail.Config{Backend: r.Config.Driver, Latency: r.Config.Latency})
	devicetest.Check(b, err)
	defer snd.Close()
	devicetest.Check(b, snd.StartVideoAudio(driver.Rate, 1, false))
	devicetest.Check(b, snd.PushVideoAudio(bytes.Repeat([]byte{192}, driver.Frames(2*window))))
	snd.ResumeVideoAudio()
	r.Sink.Hear(0.5)

	countGaps(b, r, func() backend.Status { return snd.Status().Output }, func() {
		handle, err := snd.PlaySample(silence, 1, sample.PitchbendNormal, 30, 127, 64)
		devicetest.Check(b, err)
		for snd.FadeOutSamples(fade) != 0 {
			continue
		}
		for snd.FadeInSamples(fade) != fade {
			continue
		}
		for snd.IsSamplePlaying(handle) {
			continue
		}
	})
}

// measureBusy keeps every processor busy, and counts the gaps that follow the first two seconds.
func measureBusy(b *testing.B, r *devicetest.Rig) {
	r.Start()
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for b.Context().Err() == nil {
				continue
			}
		}()
	}
	p := r.Play(0.5)
	waitASecond() // countGaps waits for another.
	countGaps(b, r, p.Status, waitASecond)
}

func measureIdle(b *testing.B, r *devicetest.Rig) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		devicetest.Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	if r.Config.Driver.Name() != "null" {
		// Nothing listens to this sink, because that would cost more than the driver does.
		r.StartWithoutSink()
		devicetest.Pactl(b, "load-module", "module-null-sink", "norewinds=1")
	}
	r.Play(0).SetIdle(true)
	waitASecond()
	const span = 5 * time.Second
	before := cpu()
	time.Sleep(span)
	b.ReportMetric(100*(cpu()-before).Seconds()/span.Seconds(), "%core")
}

// measureRounds reports what a thousand rounds of open, play and close leave behind.
func measureRounds(b *testing.B, r *devicetest.Rig) {
	weigh := func(rounds int) map[string]int {
		for range rounds {
			r.PlayAndClose()
		}
		waitASecond()
		for range 3 { // An object with a cleanup survives one collection.
			debug.FreeOSMemory()
		}
		resident, err := strconv.Atoi(devicetest.ProcMatch(b, "status", `RssAnon:\s*(\d+)`))
		devicetest.Check(b, err)
		return map[string]int{"goroutines": runtime.NumGoroutine(), "files": devicetest.OpenFiles(b), "kB": resident}
	}
	r.Start()
	before := weigh(100)
	for unit, after := range weigh(1000) {
		b.ReportMetric(float64(after-before[unit]), unit)
	}
}
