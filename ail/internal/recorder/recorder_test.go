package recorder

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A testRecorder has a mix whose frame the test sets, and keeps what it is told.
type testRecorder struct {
	*Recorder
	frame int64

	mu      sync.Mutex // It guards started and ended.
	started []string
	ended   []error
}

func newRecorder(t *testing.T, config Config) *testRecorder {
	r := new(testRecorder)
	config.Header = func() (string, string) { return "resampler=linear", "A test." }
	config.Frame, config.Running = func() int64 { return r.frame }, func() bool { return false }
	config.Started = func(path string) { r.mu.Lock(); defer r.mu.Unlock(); r.started = append(r.started, path) }
	config.Ended = func(err error) { r.mu.Lock(); defer r.mu.Unlock(); r.ended = append(r.ended, err) }
	if config.MaxSize == 0 {
		config.MaxSize = MaxSize
	}
	r.Recorder = New(config)
	t.Cleanup(func() {
		if err := r.Close(time.Minute); err != nil {
			t.Error(err)
		}
	})
	return r
}

func (r *testRecorder) play(data []byte) {
	r.Call("PlaySample", r.StoreSample([][]byte{data}))
	r.Flush()
}

// wantScript checks the lines after the header.
func wantScript(t *testing.T, folder, want string) {
	t.Helper()
	got, err := os.ReadFile(filepath.Join(folder, scriptName))
	want = "recording version=1 resampler=linear\n# A test.\n" + want
	if err != nil || string(got) != want {
		t.Errorf("the script is\n%s\nwith the error %v, want\n%s", got, err, want)
	}
}

func TestTheScriptEndsInThePresentAndJoinsPolls(t *testing.T) {
	folder := t.TempDir()
	r := newRecorder(t, Config{Folder: folder, Offline: true})
	r.Flush()
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		t.Error("it makes files before there is a call")
	}
	for _, frame := range []int64{1, 1, 1, 44100} {
		r.frame = frame
		r.Poll(1, "FadeOutSamples", slog.Int("delay", 9))
		r.Flush()
	}
	r.Call("PlayStream", slog.String("name", "a \"b\"\n#c/é"), slog.String("empty", ""), slog.Bool("on", true))
	r.Note("PlayStream", slog.Any("error", errors.New("two\nlines")))
	for range 10 {
		r.frame += 44100
		r.Flush()
	}
	wantScript(t, folder, `at 0.000022s
call FadeOutSamples delay=9 times=3
at 1.000000s
call FadeOutSamples delay=9
call PlayStream name=a%20%22b%22%0A%23c/%C3%A9 on=1
# PlayStream error="two\nlines"
at 11.000000s
`)
}

func TestEachSoundIsStoredOnce(t *testing.T) {
	folder := t.TempDir()
	r := newRecorder(t, Config{Folder: folder, Offline: true})
	for _, data := range []string{"one", "two", "one"} {
		r.play([]byte(data))
		r.Call("PushVideoAudio", r.StorePush([]byte(data))...)
	}
	r.Flush()
	wantScript(t, folder, `call PlaySample sound=sounds/0001.bin
call PushVideoAudio sound=sounds/cutscenes.raw offset=0
call PlaySample sound=sounds/0002.bin
call PushVideoAudio sound=sounds/cutscenes.raw offset=3
call PlaySample sound=sounds/0001.bin
call PushVideoAudio sound=sounds/cutscenes.raw offset=0
`)
	for name, want := range map[string]string{"0001.bin": "one", "0002.bin": "two", "cutscenes.raw": "onetwo"} {
		if got, _ := os.ReadFile(filepath.Join(folder, soundsDir, name)); string(got) != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestAnExistingRecordingIsNeverOverwritten(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "folder")
	for _, subfolder := range []string{"", "2", "3"} {
		r := newRecorder(t, Config{Folder: folder, Offline: true})
		r.Call("In" + subfolder)
		r.Flush()
		if want := filepath.Join(folder, subfolder, scriptName); len(r.started) != 1 || r.started[0] != want {
			t.Errorf("it reports %q, want %s", r.started, want)
		}
		// A script that has been cut down may have lost its sounds.
		if err := os.Remove(filepath.Join(folder, subfolder, soundsDir)); err != nil {
			t.Fatal(err)
		}
	}
	wantScript(t, folder, "call In\n")
	wantScript(t, filepath.Join(folder, "2"), "call In2\n")
}

func TestAFailureEndsTheRecordingWithOneReport(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, offline := range []bool{true, false} {
		limited := t.TempDir()
		for cause, config := range map[string]Config{"limit of 1 MiB": {Folder: limited, MaxSize: 1 << 20}, notAFolder: {Folder: notAFolder}} {
			synctest.Test(t, func(t *testing.T) {
				config.Offline = offline
				r := newRecorder(t, config)
				for n := range byte(5) {
					r.play(bytes.Repeat([]byte{n}, 600_000))
					synctest.Wait()
				}
				if len(r.ended) != 1 || !strings.Contains(r.ended[0].Error(), cause) {
					t.Errorf("it reports %v, want %q once", r.ended, cause)
				}
			})
		}
		wantScript(t, limited, "call PlaySample sound=sounds/0001.bin\n")
	}
}

func TestASlowDiskDoesNotHoldUpTheGame(t *testing.T) {
	folder := t.TempDir()
	r := newRecorder(t, Config{Folder: folder})
	r.writing.Lock() // The disk does not answer.
	r.play([]byte("one"))
	r.play([]byte("two"))
	if err := r.Close(time.Millisecond); err == nil {
		t.Error("Close does not report the delay")
	}
	r.writing.Unlock()
	if err := r.Close(time.Minute); err != nil {
		t.Error(err)
	}
	wantScript(t, folder, "call PlaySample sound=sounds/0001.bin\ncall PlaySample sound=sounds/0002.bin\n")
}
