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
func twelve(r *rig, data []byte, base, volume int) {
	for v := range sample.MaxVoices {
		_, err := r.PlaySample(data, uint32(300+v), base*(3087+276*v)/4096, sample.Forever, volume, 6+10*v)
		r.must(err)
	}
}

// A scene sets a System up, and returns what to do before each chunk, or nil.
type scene struct {
	name  string
	start func(r *rig) (each func(chunk int))
}

func loops(name string, data []byte, base, volume int) scene {
	return scene{name, func(r *rig) func(int) { twelve(r, data, base, volume); return nil }}
}

func music(name string, data []byte) scene {
	return scene{name, func(r *rig) func(int) {
		r.write("music", data)
		return func(int) {
			if !r.IsStreamPlaying() {
				r.must(r.PlayStream("music"))
			}
		}
	}}
}

func scenes(b *testing.B) []scene {
	mono, long := tone(22050, 1, 22050), 30*ail.SampleRate
	busy := func(name string, each func(r *rig, chunk int)) scene {
		return scene{name, func(r *rig) func(int) {
			twelve(r, mono, 4096, 6)
			return func(chunk int) { each(r, chunk) }
		}}
	}
	return []scene{
		{"silence", func(*rig) func(int) { return nil }},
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
		busy("ramps", func(r *rig, chunk int) { r.SetMasterVolumeSample(100 + chunk%2) }),
		busy("fade", func(r *rig, _ int) { r.FadeOutSamples(math.MaxInt32) }),
		busy("12_steals", func(r *rig, _ int) {
			for range sample.MaxVoices {
				_, err := r.PlaySample(mono, 400, 4500, 1, 6, 64)
				r.must(err)
			}
		}),
		music("music_pcm_44k", tone(44100, 2, long)),
		music("music_pcm_48k", tone(48000, 2, long)),
		music("music_ima_22k", signal.ADPCM(imaStereo, 22050, long)),
		music("music_ms_44k", signal.ADPCM(msStereo, 44100, long)),
		music("music_ogg", readOgg(b)),
		{"video_22k", func(r *rig) func(int) {
			r.must(r.StartVideoAudio(22050, 2, true))
			r.ResumeVideoAudio()
			data := signal.Bytes(signal.Noise(1, mixer.ChunkFrames))
			return func(int) { r.must(r.PushVideoAudio(data)) }
		}},
	}
}

// BenchmarkChunk times 1024 frames of each scene, with the calls that it makes.
func BenchmarkChunk(b *testing.B) {
	for _, s := range scenes(b) {
		b.Run(s.name, func(b *testing.B) {
			r, out := offline(b), make([]float32, 2*mixer.ChunkFrames)
			each := s.start(r)
			for chunk := 0; b.Loop(); chunk++ {
				if each != nil {
					each(chunk)
				}
				r.Render(out)
			}
		})
	}
}

// BenchmarkColdChunk times a chunk as a callback meets it: after 23 ms, in which other
// work has been through the caches. Run it with -benchtime 100x.
func BenchmarkColdChunk(b *testing.B) {
	r, out, other := offline(b), make([]float32, 2*mixer.ChunkFrames), make([]byte, 64<<20)
	twelve(r, tone(22050, 1, 22050), 4096, 6)
	var total time.Duration
	for b.Loop() {
		for i := 0; i < len(other); i += 64 {
			other[i]++
		}
		time.Sleep(23 * time.Millisecond)
		began := time.Now()
		r.Render(out)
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
				for r := offline(b); b.Loop(); {
					r.StopOneSample(r.play(data, 300, 1))
				}
			})
		}
	}
}

func BenchmarkIsSamplePlaying(b *testing.B) {
	r := offline(b)
	twelve(r, tone(22050, 1, 99), 4096, 6)
	for b.Loop() {
		r.IsSamplePlaying(311)
	}
}
