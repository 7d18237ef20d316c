//go:build cgo

package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/internal/need"
)

const (
	sweep    = "../../testdata/sweep.ogg"
	patience = 5 * time.Minute // for a build with a cold cache
)

var strict = []string{"-Wall", "-Wextra", "-pedantic", "-Werror", "-I../../include"}

func TestHeaderAndGlueCompileStrictly(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"cc -x c -std=c99", "c++ -x c++ -std=c++98", "c++ -x c++ -std=c++20"} {
		for _, file := range []string{"../../include/ail.h", "../../cmake/glue.c"} {
			run(t, slices.Concat(strings.Fields(language), strict, []string{"-fsyntax-only", file})...)
		}
	}
}

// Each host is a program in testdata, whose first lines say what it checks.
func TestCHosts(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("builds the library, and runs in real time")
	}
	_, err := os.ReadDir("testdata") // tells go test's cache that the hosts are inputs
	check(t, err)
	folder := t.TempDir()
	library := filepath.Join(folder, "libail.so")
	run(t, "go", "build", "-buildmode=c-shared", "-buildvcs=false", "-tags="+buildTags(), "-o", library, ".")
	compile := func(t *testing.T, name string, libraries ...string) string {
		t.Parallel()
		host := filepath.Join(folder, filepath.Base(name))
		run(t, slices.Concat([]string{"cc", "testdata/" + name + ".c", "-o", host}, libraries, []string{"-pthread", "-lm"}, strict)...)
		return host
	}
	build := func(t *testing.T, name string) string { return compile(t, name, library) }

	t.Run("threads", func(t *testing.T) { run(t, build(t, "threads"), filepath.Join(folder, "threads.wav")) })
	t.Run("exit", func(t *testing.T) { run(t, build(t, "exit"), sweep) })
	t.Run("leaks", func(t *testing.T) { run(t, build(t, "leaks"), sweep, filepath.Join(folder, "leaks.wav")) })
	t.Run("pipe", func(t *testing.T) {
		host := build(t, "pipe")
		run(t, host)
		run(t, host, "ignore")
		run(t, "sh", "-c", `trap "" PIPE; exec "$0"`, host) // the signal is ignored before the library starts
	})
	t.Run("log", func(t *testing.T) { checkLogSettings(t, build(t, "log")) })
	t.Run("example records in limited address space", func(t *testing.T) {
		host, recording := compile(t, "../../../docs/example/play", library), filepath.Join(t.TempDir(), "A Recording")
		// docs/linking.md says that 4 GB of address space is enough.
		run(t, "env", "AIL_RECORD="+recording, "sh", "-c", `ulimit -v 4194304; exec "$0" "$1"`, host, sweep)
		_, err := os.Stat(filepath.Join(recording, "calls.ail"))
		check(t, err)
	})
	t.Run("signals", func(t *testing.T) {
		host := compile(t, "signals", "-ldl")
		for _, when := range []string{"before", "after", "playing"} {
			run(t, host, sweep, library, when)
		}
	})
	t.Run("rounding", func(t *testing.T) {
		host := build(t, "rounding")
		want := run(t, host, sweep, "nearest")
		if !slices.ContainsFunc(want, func(b byte) bool { return b != 0 }) {
			t.Fatal("the output is silent")
		}
		if !bytes.Equal(run(t, host, sweep, "zero"), want) {
			t.Error("the output differs when the host rounds toward zero")
		}
	})
}

// checkLogSettings runs testdata/log.c, which logs one fault in each of two Systems and prints the lines that it is given.
func checkLogSettings(t *testing.T, host string) {
	const (
		fault   = `\[MUSIC\] PlayStream .*missing.*\n`
		clock   = `\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}(Z|[+-]\d\d:\d\d) `
		refusal = `\[SFX\] setting ignored AIL_LOG_FILE=.*no such file.*\n`
	)
	expect := func(text []byte, pattern string) {
		t.Helper()
		if !regexp.MustCompile("^" + pattern + "$").Match(text) {
			t.Errorf("got %q, want %q", text, pattern)
		}
	}
	expect(run(t, host), fault+fault)
	expect(run(t, "env", "AIL_LOG_TIME=1", host), clock+fault+clock+fault)
	expect(run(t, "env", "AIL_LOG_FILE=no/such/log", host), refusal+fault+refusal+fault)
	expect(run(t, "env", "AIL_LOG_FILE=/dev/full", host), fault+fault)

	file := filepath.Join(t.TempDir(), "My Log.txt")
	check(t, os.WriteFile(file, []byte("earlier\n"), 0o600))
	expect(run(t, "env", "AIL_LOG_FILE="+file, host), "")
	text, err := os.ReadFile(file)
	check(t, err)
	expect(text, "earlier\n"+clock+fault+clock+fault)
}

// testdata/leaks.c counts threads and open files. This test counts what only Go can see: goroutines and the Go heap.
func TestRoundsLeakNoGoroutine(t *testing.T) {
	t.Setenv("AIL_BACKEND", "null")
	sound, err := os.ReadFile(sweep)
	check(t, err)
	afterRounds := func(rounds int) (goroutines, heap int) {
		for range rounds {
			InitSampleDriver(nil)
			command(func(s *ail.System) {
				_, err := s.PlaySample(sound, 1, 4096, 0, 127, 64)
				check(t, err)
				check(t, s.PlayStream(sweep))
			})
			AilClose()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&stats)
		return runtime.NumGoroutine(), int(stats.HeapAlloc)
	}
	goroutines, heap := afterRounds(5)
	// The margin allows for goroutines of the last round that have not ended yet.
	if g, h := afterRounds(50); g > goroutines+10 || h > heap+2<<20 {
		t.Errorf("50 rounds added %d goroutines and %d bytes", g-goroutines, h-heap)
	}
}

// buildTags returns the tags that this test was built with.
func buildTags() string {
	info, _ := debug.ReadBuildInfo()
	for _, setting := range info.Settings {
		if setting.Key == "-tags" {
			return setting.Value
		}
	}
	return ""
}

// run returns the output of a command, which must succeed. Its only setting is the null backend.
func run(t *testing.T, words ...string) []byte {
	t.Helper()
	need.Program(t, words[0])
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "AIL_BACKEND=null", "AIL_LOG=", "AIL_RESAMPLER=", "AIL_LATENCY_MS=",
		"AIL_LOG_FILE=", "AIL_LOG_TIME=", "AIL_RECORD=", "GOMAXPROCS=2")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return stdout
}
