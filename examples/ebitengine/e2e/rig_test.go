//go:build linux

package e2e

import (
	"bufio"
	"encoding/binary"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/goail/goail/internal/need"
)

// patience is how long anything may take on a slow machine.
const patience = time.Minute

// A desktop is an X server and a PulseAudio server that belong to one test, and a recording of all that is played there.
type desktop struct {
	t   *testing.T
	env []string

	mu     sync.Mutex // guards stereo
	stereo []int16
}

func newDesktop(t *testing.T) *desktop {
	if testing.Short() {
		t.Skip("it runs in real time")
	}
	for _, program := range []string{"Xvfb", "xdotool", "pulseaudio", "parec"} {
		need.Program(t, program)
	}
	dir := t.TempDir()
	socket := filepath.Join(dir, "socket")
	d := &desktop{t: t, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "PULSE_SERVER=unix:" + socket,
		// These keep the programs away from the machine's own sound devices and message buses.
		"ALSA_CONFIG_PATH=/dev/null", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + dir + "/none", "DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + dir + "/none",
	}}

	// Xvfb picks a free display, and prints its number when it is ready.
	display, err := bufio.NewReader(d.start("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset")).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(display))

	d.start("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--log-level=error",
		"-L", "module-null-sink sink_name=speakers rate=44100 channels=2 format=s16le norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	if !eventually(func() bool { _, err := os.Stat(socket); return err == nil }) {
		t.Fatal("PulseAudio did not start")
	}
	go d.record(d.start("parec", "--device=speakers.monitor", "--format=s16le", "--rate=44100", "--channels=2", "--latency-msec=20"))
	return d
}

// start runs a program until the end of the test, and returns its output.
func (d *desktop) start(program string, args ...string) io.Reader {
	cmd := exec.CommandContext(d.t.Context(), program, args...)
	cmd.Env, cmd.Stderr = d.env, d.t.Output()
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { _ = cmd.Wait() })
	return out
}

// xdotool sends keys and moves the focus. It returns the first word that it printed.
func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	cmd := exec.Command("timeout", append([]string{"60", "xdotool"}, args...)...)
	cmd.Env, cmd.Stderr = d.env, d.t.Output()
	out, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("xdotool %q: %v", args, err)
	}
	word, _, _ := strings.Cut(string(out), "\n")
	return word
}

func (d *desktop) record(from io.Reader) {
	chunk := make([]int16, 2*441)
	for binary.Read(from, binary.LittleEndian, chunk) == nil {
		d.mu.Lock()
		d.stereo = append(d.stereo, chunk...)
		d.mu.Unlock()
	}
}

// recording returns all that has been played so far.
func (d *desktop) recording() []int16 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stereo
}

func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if done() {
			return true
		}
	}
	return false
}
