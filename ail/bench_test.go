package ail_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/mixer"
)

var (
	imaMono   = adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: 512}
	imaStereo = adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048}
	msMono    = adpcm.Format{Codec: adpcm.MS, Channels: 1, BlockSize: 512}
	msStereo  = adpcm.Format{Codec: adpcm.MS, Channels: 2, BlockSize: 2048}
)

func tone(rate, channels, frames int) []byte {
	return signal.WAV(rate, channels, signal.Sine(0.05, 0.9, channels*frames))
}

// twelve loops data on every voice, at pitches from 0.75 to 1.5 times base.
func twelve(snd *fixture, data []byte, base, volume int) {
	for v := range sample.MaxVoices {
		_, err := snd.PlaySample(data, uint32(300+v), base*(3087+276*v)/4096, sample.Forever, volume, 6+10*v)
		snd.must(err)
	}
}

// A scene sets a System up, and returns what to do before each chunk, or nil.
type scene struct {
	name  string
	start func(snd *fixture) (each func(chunk int))
}

func loops(name string, data []byte, base, volume int) scene {
	return scene{name, func(snd *fixture) func(int) { twelve(snd, data, base, volume); return nil }}
}

func music(name string, data []byte) scene {
	return scene{name, func(snd *fixture) func(int) {
		snd.addFile("music", data)
		return func(int) {
			if !snd.IsStreamPlaying() {
				snd.must(snd.PlayStream("music"))
			}
		}
	}}
}

func scenes(b *testing.B) []scene {
	mono, long := tone(22050, 1, 22050), 30*ail.SampleRate
	busy := func(name string, each func(snd *fixture, chunk int)) scene {
		return scene{name, func(snd *fixture) func(int) {
			twelve(snd, mono, 4096, 6)
			return func(chunk int) { each(snd, chunk) }
		}}
	}
	return []scene{
		{"silence", func(*fixture) func(int) { return nil }},
		loops("mono_22k", mono, 4096, 6),
		loops("8bit_11k", signal.WAV(11025, 1, signal.Bytes(signal.Noise(1, 9000))), 4096, 6),
		loops("stereo_22k", tone(22050, 2, 22050), 4096, 6),
		loops("mono_44k", tone(44100, 1, 22050), 4096, 6),
		loops("stereo_48k", tone(48000, 2, 22050), 4096, 6),
		loops("ima_22k", signal.ADPCM(imaMono, 22050, 200000), 4096, 6),
		loops("ms_22k", signal.ADPCM(msMono, 22050, 200000), 4096, 6),
		loops("ima_stereo_44k", signal.ADPCM(imaStereo, 44100, 200000), 4096, 6),
		loops("tiny_loops", tone(22050, 1, 3), 4096, 6),
		loops("22k_at_8x", mono, 1<<16, 6),
		loops("stereo_48k_at_8x", tone(48000, 2, 22050), 1<<16, 6),
		loops("ima_stereo_192k_at_8x", signal.ADPCM(imaStereo, 192000, 200000), 1<<16, 6),
		loops("limiter", mono, 4096, 127),
		busy("ramps", func(snd *fixture, chunk int) { snd.SetMasterVolumeSample(100 + chunk%2) }),
		busy("fade", func(snd *fixture, _ int) { snd.FadeOutSamples(math.MaxInt32) }),
		busy("12_steals", func(snd *fixture, _ int) {
			for range sample.MaxVoices {
				_, err := snd.PlaySample(mono, 400, 4500, 1, 6, 64)
				snd.must(err)
			}
		}),
		music("music_pcm_44k", tone(44100, 2, long)),
		music("music_pcm_48k", tone(48000, 2, long)),
		music("music_ima_22k", signal.ADPCM(imaStereo, 22050, long)),
		music("music_ms_44k", signal.ADPCM(msStereo, 44100, long)),
		music("music_ogg", readOgg(b)),
		{"video_22k", func(snd *fixture) func(int) {
			snd.must(snd.StartVideoAudio(22050, 2, true))
			snd.ResumeVideoAudio()
			data := signal.Bytes(signal.Noise(1, mixer.ChunkFrames))
			return func(int) { snd.must(snd.PushVideoAudio(data)) }
		}},
	}
}

// BenchmarkChunk times 1024 frames of each scene, with the calls that it makes.
func BenchmarkChunk(b *testing.B) {
	for _, s := range scenes(b) {
		b.Run(s.name, func(b *testing.B) {
			snd, out := offline(b), make([]float32, 2*mixer.ChunkFrames)
			each := s.start(snd)
			for chunk := 0; b.Loop(); chunk++ {
				if each != nil {
					each(chunk)
				}
				snd.Render(out)
			}
		})
	}
}

// BenchmarkColdChunk times a chunk as a callback meets it: after 23 ms, in which other
// work has been through the caches. Run it with -benchtime 100x.
func BenchmarkColdChunk(b *testing.B) {
	snd, out, other := offline(b), make([]float32, 2*mixer.ChunkFrames), make([]byte, 64<<20)
	twelve(snd, tone(22050, 1, 22050), 4096, 6)
	var total time.Duration
	for b.Loop() {
		for i := 0; i < len(other); i += 64 {
			other[i]++
		}
		time.Sleep(23 * time.Millisecond)
		began := time.Now()
		snd.Render(out)
		total += time.Since(began)
	}
	b.ReportMetric(float64(total.Nanoseconds())/float64(b.N), "ns/op")
}

func BenchmarkPlaySample(b *testing.B) {
	for _, seconds := range []int{1, 30} {
		frames := 22050 * seconds
		for name, data := range map[string][]byte{
			"pcm": tone(22050, 1, frames), "8bit": signal.WAV(22050, 1, make([]uint8, frames)), "ima": signal.ADPCM(imaMono, 22050, frames),
		} {
			b.Run(fmt.Sprintf("%s_%ds", name, seconds), func(b *testing.B) {
				for snd := offline(b); b.Loop(); {
					snd.StopOneSample(snd.play(data, 300, 1))
				}
			})
		}
	}
}

func BenchmarkIsSamplePlaying(b *testing.B) {
	snd := offline(b)
	twelve(snd, tone(22050, 1, 99), 4096, 6)
	for b.Loop() {
		snd.IsSamplePlaying(311)
	}
}
