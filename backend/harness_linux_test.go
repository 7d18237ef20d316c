package backend_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"

	"github.com/goail/goail/internal/need"
)

// patience is how long a test waits for what should take a few seconds at most.
const patience = 30 * time.Second

// home is set only in a child process: the folder that holds its sound server's socket.
var home = os.Getenv("GOAIL_TEST_HOME")

// inChild reports whether this is the child process that runs the test. Otherwise it runs that child, and passes on
// its result. Every test of a real driver needs one: oto has one context for each process, and C libraries read the
// environment that keeps them away from the user's sound server and card.
func inChild(tb testing.TB, env ...string) bool {
	tb.Helper()
	if home != "" {
		return true
	}
	if testing.Short() {
		tb.Skip("runs in real time")
	}
	folder, err := os.MkdirTemp("", "goail") //nolint:usetesting // TempDir may be too long for a socket's address
	check(tb, err)
	defer os.RemoveAll(folder)
	noCards := filepath.Join(folder, "alsa.conf")
	check(tb, os.WriteFile(noCards, nil, 0o600))

	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(tb.Name()), "/", "$/^") + "$"
	child := exec.Command(os.Args[0], "-test.run="+only, "-test.timeout=3m")
	b, isBenchmark := tb.(*testing.B)
	if isBenchmark {
		child = exec.Command(os.Args[0], "-test.run=^$", "-test.bench="+only, "-test.benchtime=1x")
	}
	child.Env = append([]string{
		"GOAIL_TEST_HOME=" + folder, "HOME=" + folder, "XDG_RUNTIME_DIR=" + folder,
		"PULSE_SERVER=unix:" + folder + "/socket", "ALSA_CONFIG_PATH=" + noCards, "SDL_AUDIO_DRIVER=pulseaudio",
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "GORACE=atexit_sleep_ms=0",
		"PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"), "GOCOVERDIR=" + folder,
	}, env...)
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	var stderr bytes.Buffer
	child.Stderr = &stderr
	stdout, err := child.Output()
	if err != nil || stderr.Len() > 0 {
		tb.Fatalf("child process: %v\n%s\nstderr, which must be empty:\n%s", err, stdout, &stderr)
	}
	if isBenchmark {
		b.ReportMetric(0, "ns/op")
		for _, metric := range regexp.MustCompile(`\t *([\d.-]+) (\S+)`).FindAllSubmatch(stdout, -1) {
			value, err := strconv.ParseFloat(string(metric[1]), 64)
			check(tb, err)
			b.ReportMetric(value, string(metric[2]))
		}
	}
	return false
}

// needFor checks for the tools that tests of the named driver use.
func needFor(tb testing.TB, driver string) {
	tb.Helper()
	if home != "" || driver == "null" {
		return
	}
	for _, tool := range []string{"pulseaudio", "pactl", "parec"} {
		_, err := exec.LookPath(tool)
		need.Found(tb, err)
	}
	if driver == "sdl" {
		_, err := purego.Dlopen("libSDL3.so.0", purego.RTLD_NOW)
		need.Found(tb, err)
	}
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			stacks := make([]byte, 1<<16)
			tb.Fatalf("gave up waiting until %s\n%s", what, stacks[:runtime.Stack(stacks, true)])
		}
	}
}

// process is a tool that runs until it is killed, or the child process ends.
type process struct {
	tb  testing.TB
	cmd *exec.Cmd
}

func start(tb testing.TB, stdout io.Writer, name string, args ...string) process {
	tb.Helper()
	p := process{tb, tool(name, args...)}
	p.cmd.Stdout = stdout
	check(tb, p.cmd.Start())
	return p
}

// tool leaves out the library path, where SDL's own copy of libpulse may be.
func tool(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH=")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func (p process) signal(signal syscall.Signal) { check(p.tb, p.cmd.Process.Signal(signal)) }

func (p process) kill() {
	p.signal(syscall.SIGKILL)
	_ = p.cmd.Wait() // it only says that the process was killed
}

const sinkOptions = "sink_name=sink format=float32le rate=48000 channels=2 norewinds=1"

func startServer(tb testing.TB) process {
	tb.Helper()
	return startServerWith(tb, "-L", "module-null-sink "+sinkOptions)
}

func startServerWith(tb testing.TB, modules ...string) process {
	tb.Helper()
	if home == "" {
		tb.Fatal("a sound server is for a child process only")
	}
	socket := filepath.Join(home, "socket")
	server := start(tb, nil, "pulseaudio", append(modules, "-n", "--daemonize=no", "--use-pid-file=no",
		"--exit-idle-time=-1", "--disable-shm=yes", "--realtime=no", "--high-priority=no",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)...)
	eventually(tb, "the server listens", func() bool {
		conn, err := net.Dial("unix", socket)
		return err == nil && conn.Close() == nil
	})
	pactl(tb, "info") // it answers only once it has started
	return server
}

func pactl(tb testing.TB, args ...string) {
	tb.Helper()
	if out, err := tool("pactl", args...).CombinedOutput(); err != nil {
		tb.Fatalf("pactl %v: %v: %s", args, err, out)
	}
}

// listener hears what the sink plays on its left channel.
type listener struct {
	frames atomic.Int64
	level  atomic.Uint32 // the bits of the latest sample
	lowest atomic.Uint32
	gaps   atomic.Int64 // falls from above 0.1 to below
	onset  atomic.Pointer[time.Time]
}

func listen(tb testing.TB) *listener {
	tb.Helper()
	l := new(listener)
	r, w := io.Pipe()
	go l.read(bufio.NewReader(r))
	start(tb, w, "parec", "-d", "sink.monitor", "--raw", "--latency-msec=2", "--format=float32le", "--rate=48000", "--channels=2")
	l.wait(tb, time.Millisecond)
	return l
}

func (l *listener) read(r io.Reader) {
	var frame [8]byte
	for loud := false; ; l.frames.Add(1) {
		if _, err := io.ReadFull(r, frame[:]); err != nil {
			return
		}
		bits := binary.LittleEndian.Uint32(frame[:])
		l.level.Store(bits)
		level := math.Float32frombits(bits)
		if level < math.Float32frombits(l.lowest.Load()) {
			l.lowest.Store(bits)
		}
		if level > 0.1 == loud {
			continue
		}
		if loud = !loud; loud {
			now := time.Now()
			l.onset.Store(&now)
		} else {
			l.gaps.Add(1)
		}
	}
}

// wait returns once that much more sound has been heard.
func (l *listener) wait(tb testing.TB, d time.Duration) {
	tb.Helper()
	until := l.frames.Load() + d.Milliseconds()*48
	eventually(tb, "the sink plays on", func() bool { return l.frames.Load() >= until })
}

// hear returns once the sink holds that level.
func (l *listener) hear(tb testing.TB, level float64) {
	tb.Helper()
	eventually(tb, "the sink plays "+strconv.FormatFloat(level, 'g', -1, 64), func() bool {
		return math.Abs(float64(math.Float32frombits(l.level.Load()))-level) < 0.001
	})
}
