package ail_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/internal/signal"
	"github.com/goail/goail/internal/soundpack"
)

// The game's own sounds have levels below 0.25, and the replacements have higher ones.
var (
	gameEffect = constant(0.125, 4410)
	shortLine  = [][]byte{constant(0.0625, 2000)}
	longLine   = [][]byte{constant(0.1875, 2000), constant(0.03125, 2000), constant(0.015625, 2000)}
)

func archive(t tb, kind hqr.Kind, entries map[int][][]byte) []byte {
	var file bytes.Buffer
	if err := hqr.Write(&file, kind, entries); err != nil {
		t.Fatalf("%v", err)
	}
	return file.Bytes()
}

// withPacks makes a small game with these files in its folder of packs. Effects 0 and 1 share their data.
func withPacks(t tb, files map[string][]byte) func(*ail.Config) {
	return func(config *ail.Config) {
		fsys := config.FS.(fstest.MapFS)
		effects := archive(t, hqr.HQR, map[int][][]byte{0: {gameEffect}, 1: {gameEffect}, 2: {gameEffect}})
		copy(effects[4:8], effects[:4])
		fsys["game/SAMPLES.HQR"] = &fstest.MapFile{Data: effects}
		fsys["game/VOX/EN_000.VOX"] = &fstest.MapFile{Data: archive(t, hqr.VOX, map[int][][]byte{0: shortLine, 1: longLine})}
		fsys["game/music/TADPCM1.WAV"] = &fstest.MapFile{Data: gameEffect}
		for name, data := range files {
			fsys["game/SoundPacks/"+name] = &fstest.MapFile{Data: data}
		}
		config.SoundPacks = "game/soundpacks"
	}
}

func (f *fixture) wantEffect(user uint32, level float64) {
	f.t.Helper()
	f.StopSamples()
	f.play(gameEffect, user, 1)
	f.wantOutput(level, level)
}

// speak plays each part of a line when the one before has ended, as the engine does, and returns the left side.
func (f *fixture) speak(line [][]byte) (heard []float32) {
	for _, part := range line {
		f.play(append([]byte("W"), part[1:]...), sample.Dialogue, 1)
		for f.IsSamplePlaying(sample.Dialogue) {
			left, _ := signal.Sides(f.render(100))
			heard = append(heard, left...)
		}
	}
	f.render(settleFrames)
	return heard
}

func count(x []float32, value float32) (n int) {
	for _, v := range x {
		if v == value {
			n++
		}
	}
	return n
}

func TestPacksCombineHoweverTheyWereUnpacked(t *testing.T) {
	snd := offline(t, withPacks(t, map[string][]byte{
		"a/samples/0000 rain.WAV":   constant(0.25, 4410),
		"a/samples/2.wav":           constant(0.25, 4410),
		"a/samples/._2.wav":         []byte("resource fork"),
		"a/samples/readme.txt":      nil,
		"B/B v2/Samples/2.wav":      constant(0.5, 4410),
		"B/B v2/MUSIC/tadpcm1.wav":  constant(0.375, 4410),
		"B/__MACOSX/B v2/._samples": nil,
		"c.zip":                     nil,
		"__MACOSX/a/._samples":      nil,
		"a/samples/0000.wav":        gameEffect, // This is the extracted original, left beside its replacement.
	}))
	want(t, "the packs", fmt.Sprint(snd.Status().SoundPacks), "[a B]")
	log := snd.takeLog()
	wantInLog(t, log, "c.zip", "unpack")
	want(t, "the number of reports", strings.Count(log, "[SFX]"), 1)
	for user, level := range []float64{0.25, 0.25, 0.5, 0.125} {
		snd.wantEffect(uint32(user), level)
	}
	snd.StopSamples()
	snd.must(snd.PlayStream("game/music/TADPCM1.WAV"))
	snd.wantOutput(0.375, 0.375)
	want(t, "the log", snd.takeLog(), "")

	snd.Configure(ail.Config{})
	snd.StopStream()
	snd.wantEffect(2, 0.125)
}

func TestADubbedLinePlaysWholeForItsFirstPart(t *testing.T) {
	for name, files := range map[string]map[string][]byte{
		"one file": {"dub/vox/en_000/1.wav": constant(0.5, 9000)},
		"in parts": {"dub/vox/EN_000/0001.1.wav": constant(0.5, 4000), "dub/vox/EN_000/0001.2.wav": constant(0.5, 5000)},
	} {
		t.Run(name, func(t *testing.T) {
			snd := offline(t, withPacks(t, files))
			for range 2 {
				heard := snd.speak(longLine)
				want(t, "the frames of the dub", count(heard, 0.5), 9000-64)
				want(t, "the length", len(heard), 9200) // Each later part ends in the first chunk.
			}
			want(t, "the peak of a line that is not dubbed", signal.Peak(snd.speak(shortLine)), 0.0625)

			_, err := snd.PlaySampleParts(longLine, sample.Dialogue, 0, 1, 127, 64)
			snd.must(err)
			want(t, "the samples of the dub", count(snd.render(20_000), 0.5), 2*(9000-64))
		})
	}
}

func TestLinesThatDifferOnlyAtTheirEndAreToldApart(t *testing.T) {
	lines, files := map[int][][]byte{}, map[string][]byte{}
	for n := range 4 {
		lines[n] = [][]byte{signal.WAV(ail.SampleRate, 1, append(make([]int16, 2000), int16(n)))}
	}
	for n := range 3 {
		files[fmt.Sprintf("dub/vox/FR_001/%d.wav", n)] = constant(0.25*float64(n+1), 1000)
	}
	snd := offline(t, withPacks(t, files), func(config *ail.Config) {
		config.FS.(fstest.MapFS)["game/VOX/FR_001.VOX"] = &fstest.MapFile{Data: archive(t, hqr.VOX, lines)}
	})
	for n, level := range []float32{0.25, 0.5, 0.75, 0} {
		want(t, "the peak", signal.Peak(snd.speak(lines[n])), level)
	}
}

func TestAnArchiveThatAppearsAfterStartUpIsUsed(t *testing.T) {
	var bank *fstest.MapFile
	snd := offline(t, withPacks(t, map[string][]byte{"dub/vox/EN_000/0.wav": constant(0.5, 999)}), func(config *ail.Config) {
		fsys := config.FS.(fstest.MapFS)
		bank = fsys["game/VOX/EN_000.VOX"]
		delete(fsys, "game/VOX/EN_000.VOX")
	})
	snd.files["game/VOX/EN_000.VOX"] = bank
	want(t, "the peak", signal.Peak(snd.speak(shortLine)), 0.5)
}

func TestAReplacementThatCannotPlayIsReportedOnce(t *testing.T) {
	snd := offline(t, withPacks(t, map[string][]byte{
		"p/samples/2 cut.wav":     constant(0.5, 99)[:30],
		"p/vox/EN_000/1.1.wav":    constant(0.5, 99),
		"p/vox/EN_000/1.2.wav":    signal.WAV(8000, 1, noise(99)),
		"p/music/TADPCM1.mp3":     []byte("not a sound"),
		"p/samples/7 healthy.wav": constant(0.5, 999),
	}))
	for range 3 {
		snd.wantEffect(2, 0.125)
		snd.StopSamples()
		heard := snd.speak(longLine)
		want(t, "that all the original parts play", count(heard, 0.1875) > 1000 && count(heard, 0.015625) > 1000, true)
		snd.must(snd.PlayStream("game/music/TADPCM1.WAV"))
		snd.wantOutput(0.125, 0.125)
		snd.StopStream()
	}
	log := snd.takeLog()
	for _, name := range []string{"2 cut.wav", "1.1.wav", "TADPCM1.mp3"} {
		want(t, "the reports of "+name, strings.Count(log, name), 1)
	}

	_, err := snd.PlaySample([]byte("a damaged original"), 7, 0, 1, 127, 64)
	want(t, "that the call fails as it would with no pack", err != nil, true)
	snd.wantEffect(7, 0.5)
}

// A replacement's length may be unknown when it starts. It must sound as the same file does in memory.
func TestAReplacementSoundsLikeTheSameFileInMemory(t *testing.T) {
	for _, name := range []string{"sweep.flac", "sweep.ogg", "sweep.opus", "long.ogg"} {
		file, err := os.ReadFile("../testdata/" + name)
		if name == "long.ogg" {
			file, err = slices.Repeat(readOgg(t), 8), nil
		}
		for _, repeat := range []int{1, 3, sample.Forever} {
			snd, reference := offline(t, withPacks(t, map[string][]byte{"p/samples/2 " + name: file})), offline(t)
			snd.must(err)
			for s, data := range map[*fixture][]byte{snd: gameEffect, reference: file} {
				_, err := s.PlaySample(data, 2, 20_000, repeat, 100, 20)
				s.must(err)
			}
			frames := int(reference.SampleStatus().Voices[0].Length.Seconds() * ail.SampleRate)
			want(t, fmt.Sprint("that ", name, " sounds the same ", repeat, " times"), slices.Equal(snd.render(frames), reference.render(frames)), true)
			want(t, "playing", snd.IsSamplePlaying(2), repeat == sample.Forever)
		}
	}
}

func TestAReplayKeepsTheOriginalsLength(t *testing.T) {
	snd, now := offline(t, withPacks(t, map[string][]byte{"p/samples/2.wav": constant(0.5, 99_999)})), uint32(1000)
	snd.SetGameClock(func() uint32 { return now }, func() bool { return true })
	snd.wantEffect(2, 0.5)
	now += 99
	want(t, "playing", snd.IsSamplePlaying(2), true)
	now++
	want(t, "playing", snd.IsSamplePlaying(2), false)
}

func TestAReplayDoesNotCutADubOffAtItsSecondPart(t *testing.T) {
	snd := offline(t, withPacks(t, map[string][]byte{"dub/vox/EN_000/1.wav": constant(0.5, 5000)}))
	var now uint32
	snd.SetGameClock(func() uint32 { return now }, func() bool { return true })
	var heard []float32
	for n, part := range longLine {
		want(t, "the handle", snd.play(part, sample.Dialogue, 1), sample.Handle(n+1)<<24|sample.Dialogue<<8)
		heard = append(heard, snd.render(2000)...)
		now += 44
		want(t, "playing", snd.IsSamplePlaying(sample.Dialogue), true)
		now++
		want(t, "playing", snd.IsSamplePlaying(sample.Dialogue), false)
	}
	want(t, "the samples of the dub", count(heard, 0.5), 2*(5000-64))
}

// A countingFS counts the requests made of it and its open files, and takes a while over each read.
type countingFS struct {
	fs.FS
	requests, open atomic.Int32
	readTime       atomic.Int64
}

func (c *countingFS) Open(name string) (fs.File, error) {
	c.requests.Add(1)
	file, err := c.FS.Open(name)
	if _, isFolder := file.(fs.ReadDirFile); err != nil || isFolder {
		return file, err
	}
	c.open.Add(1)
	return countedFile{file, c}, nil
}

type countedFile struct {
	fs.File
	fsys *countingFS
}

func (f countedFile) ReadAt(p []byte, offset int64) (int, error) {
	time.Sleep(time.Duration(f.fsys.readTime.Load()))
	return f.File.(io.ReaderAt).ReadAt(p, offset)
}

func (f countedFile) Close() error {
	f.fsys.open.Add(-1)
	return f.File.Close()
}

func (c *countingFS) wrap(config *ail.Config) { c.FS, config.FS = config.FS, c }

func TestLookingForAbsentPacksIsOneRequest(t *testing.T) {
	fsys := new(countingFS)
	snd := offline(t, withPacks(t, nil), fsys.wrap)
	snd.wantEffect(2, 0.125)
	want(t, "the requests", fsys.requests.Load(), 1)
	want(t, "the log", snd.takeLog(), "")
}

func TestAFastReplacementOnSlowStorageHasNoGap(t *testing.T) {
	for _, startsFast := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			fsys := new(countingFS)
			snd := live(t, withPacks(t, map[string][]byte{"p/samples/2.wav": constant(0.5, 100*ail.SampleRate)}), fsys.wrap)
			pitchbend := map[bool]int{true: sample.MaxPitchbend}[startsFast]
			_, err := snd.PlaySample(gameEffect, 2, pitchbend, 1, 127, 64)
			snd.must(err)
			time.Sleep(time.Second)
			snd.ChangePitchbendSample(2, sample.MaxPitchbend)
			time.Sleep(2 * time.Second)
			fsys.readTime.Store(int64(500 * time.Millisecond))
			synctest.Wait() // The device renders at this same instant, and must not do so in the middle of Status.
			before := snd.Status()
			time.Sleep(2 * time.Second)
			synctest.Wait()
			after := snd.Status()
			played := after.Samples.Voices[0].Position - before.Samples.Voices[0].Position
			want(t, "the time lost", (8*(after.Rendered-before.Rendered) - played).Round(time.Millisecond), 0)
			snd.must(snd.Close())
			want(t, "the open files", fsys.open.Load(), 0)
		})
	}
}

func TestALineWaitsForTheIndexOnlyAsLongAsItMust(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines, dub, fsys := map[int][][]byte{}, map[string][]byte{}, new(countingFS)
		for n := range 500 {
			lines[n], dub[fmt.Sprintf("dub/vox/FR_001/%d.wav", n)] = [][]byte{constant(0.125, 100+n)}, constant(0.5, 9999)
		}
		fsys.readTime.Store(int64(10 * time.Millisecond))
		snd := live(t, withPacks(t, dub), func(config *ail.Config) {
			config.FS.(fstest.MapFS)["game/VOX/FR_001.VOX"] = &fstest.MapFile{Data: archive(t, hqr.VOX, lines)}
		}, fsys.wrap)
		for _, c := range []struct {
			line     int
			limit    time.Duration
			isDubbed bool
		}{{3, 200 * time.Millisecond, true}, {499, 2100 * time.Millisecond, false}} {
			began := time.Now()
			snd.StopSamples()
			snd.play(lines[c.line][0], sample.Dialogue, 1)
			want(t, "that the call is quick enough", time.Since(began) <= c.limit, true)
			want(t, "that the dub plays", snd.SampleStatus().Voices[0].Length > 100*time.Millisecond, c.isDubbed)
		}
		wantInLog(t, snd.takeLog(), "slow disk")
		snd.must(snd.Close())
		want(t, "the open files", fsys.open.Load(), 0)

		snd.must(snd.InitSampleDriver())
		time.Sleep(6 * time.Second)
		snd.play(lines[499][0], sample.Dialogue, 1)
		want(t, "that the dub plays once the index is whole", snd.SampleStatus().Voices[0].Length > 100*time.Millisecond, true)
	})
}

func TestAPackReachesNothingOutsideItsFolder(t *testing.T) {
	game := t.TempDir()
	for _, dir := range []string{"private/samples", "soundpacks/file/samples", "soundpacks/folder", "soundpacks/loop/vox"} {
		if err := os.MkdirAll(filepath.Join(game, dir), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(game, "private/samples/2.wav"), constant(0.5, 999), 0o666); err != nil {
		t.Fatal(err)
	}
	links := map[string]string{
		"file/samples/2.wav": "../../../private/samples/2.wav", "folder/samples": "../../private/samples", "whole": "../private", "loop/vox/EN_000": "..",
	}
	for link, target := range links {
		if err := os.Symlink(target, filepath.Join(game, "soundpacks", link)); err != nil {
			t.Skip("no links here:", err)
		}
	}
	snd := offline(t, func(config *ail.Config) { config.FS, config.SoundPacks = nil, filepath.Join(game, "soundpacks") })
	snd.wantEffect(2, 0.125)
	want(t, "the reports of links", strings.Count(snd.takeLog(), "it is a link"), len(links))
}

// An endlessFS has one pack, whose folder of effects never ends.
type endlessFS struct{ fstest.MapFS }

func (e endlessFS) Open(name string) (fs.File, error) {
	file, err := e.MapFS.Open(name)
	if name == "soundpacks/huge/samples" {
		entries, _ := e.ReadDir(name)
		return endlessFolder{file, entries[0]}, nil
	}
	return file, err
}

type endlessFolder struct {
	fs.File
	entry fs.DirEntry
}

func (f endlessFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	return slices.Repeat([]fs.DirEntry{f.entry}, n), nil
}

func TestAHugePackIsRefusedAndTheOthersPlay(t *testing.T) {
	file := &fstest.MapFile{Data: constant(0.5, 999)}
	snd := offline(t, func(config *ail.Config) {
		config.FS = endlessFS{fstest.MapFS{"soundpacks/huge/samples/1.wav": file, "soundpacks/small/samples/2.wav": file}}
		config.SoundPacks = "soundpacks"
	})
	wantInLog(t, snd.takeLog(), "huge is not used", fmt.Sprint(soundpack.MaxFiles))
	snd.wantEffect(1, 0.125)
	snd.wantEffect(2, 0.5)
}

func TestARecordingStoresTheReplacement(t *testing.T) {
	folder, replacement := t.TempDir(), constant(0.5, 999)
	snd := offline(t, withPacks(t, map[string][]byte{"p/samples/2.wav": replacement}), func(config *ail.Config) { config.Record = folder })
	snd.play(gameEffect, 2, 1)
	wantInLog(t, recordedLines(t, folder)[0], "call PlaySample sound=sounds/0001.wav replacement=sounds/0002.wav user=2")
	stored, err := os.ReadFile(filepath.Join(folder, "sounds/0002.wav"))
	snd.must(err)
	want(t, "that the stored file is the pack's", bytes.Equal(stored, replacement), true)
}

// writeDub writes a game with this many lines of 22 kB, all of one size, and a pack that replaces
// them all and an eighth as many effects. It returns the lines. The pack's files are links to one file.
func writeDub(b *testing.B, game string, total int, replacement string) (lines [][]byte) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	data, err := os.ReadFile("../testdata/" + replacement)
	must(err)
	var first string
	add := func(dir string, number int) {
		path := filepath.Join(game, "soundpacks/dub", dir, fmt.Sprintf("%04d%s", number, filepath.Ext(replacement)))
		if number == 0 {
			must(os.MkdirAll(filepath.Dir(path), 0o777))
			must(os.WriteFile(path, data, 0o666))
			first = path
		} else {
			must(os.Link(first, path))
		}
	}
	must(os.Mkdir(filepath.Join(game, "VOX"), 0o777))
	for bank := range total / 250 {
		entries, name := map[int][][]byte{}, fmt.Sprintf("EN_%03d", bank)
		for n := range 250 {
			entries[n] = [][]byte{signal.WAV(11025, 1, signal.Noise(uint64(250*bank+n), 11025))}
			add("vox/"+name, n)
		}
		lines = append(lines, entries[bank][0])
		must(os.WriteFile(filepath.Join(game, "VOX", name+".VOX"), archive(b, hqr.VOX, entries), 0o666))
	}
	for n := range total * 12 / 100 {
		add("samples", n)
	}
	must(os.WriteFile(filepath.Join(game, "SAMPLES.HQR"), archive(b, hqr.HQR, map[int][][]byte{0: {gameEffect}}), 0o666))
	return lines
}

// BenchmarkPacks times the start-up with a full dub, and with one ten times as large, and then the first play of some of its sounds.
func BenchmarkPacks(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, c := range []struct {
		lines       int
		replacement string
	}{{5000, "sweep.flac"}, {5000, "sweep.opus"}, {5000, "sweep.ogg"}, {50_000, "sweep.ogg"}} {
		b.Run(fmt.Sprint(c.lines, "/", c.replacement), func(b *testing.B) {
			game := b.TempDir()
			lines := writeDub(b, game, c.lines, c.replacement)
			var startUp, index, line, effect []time.Duration
			timed := func(times *[]time.Duration, f func()) {
				began := time.Now()
				f()
				*times = append(*times, time.Since(began))
			}
			for b.Loop() {
				snd := live(b, func(config *ail.Config) { config.FS = nil })
				before := heap()
				timed(&startUp, func() {
					snd.Configure(ail.Config{Backend: null.Driver{}, SoundPacks: filepath.Join(game, "soundpacks")})
				})
				timed(&index, func() { snd.play(gameEffect, sample.Dialogue, 1) }) // A line that is not dubbed waits for the whole index.
				b.ReportMetric((heap()-before)/1e6, "MB")
				snd.StopSamples()
				for n, data := range lines {
					timed(&line, func() { snd.play(data, sample.Dialogue, 1) })
					timed(&effect, func() { snd.play(gameEffect, uint32(n), 1) })
					want(b, "the length of the first replacement", snd.SampleStatus().Voices[0].Length, 0)
					snd.StopSamples()
				}
			}
			for name, times := range map[string][]time.Duration{"start-up": startUp, "index": index, "line": line, "effect": effect} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-ms")
			}
		})
	}
}
