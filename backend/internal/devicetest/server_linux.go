package devicetest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A Server describes a kind of sound server. It starts with no sink, and uses none of the machine's sound cards.
type Server struct {
	// Name tells the kinds apart in the names of tests.
	Name string

	commands [][]string        // The last command owns the PulseAudio socket.
	files    map[string]string // These settings are written below Home.
}

// PulseAudio describes a PulseAudio server, which may be given more arguments.
func PulseAudio(args ...string) *Server {
	return &Server{Name: "pulseaudio", commands: [][]string{append([]string{
		"pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm=yes",
		"--realtime=no", "--high-priority=no", "-L", "module-native-protocol-unix auth-anonymous=1",
	}, args...)}}
}

// PipeWire describes a PipeWire server that always processes quantum frames at a time, at 48 kHz. Clients reach it
// through its own protocol or PulseAudio's.
func PipeWire(quantum int) *Server {
	return &Server{
		Name:     fmt.Sprint("pipewire", quantum),
		commands: [][]string{{"pipewire"}, {"wireplumber"}, {"pipewire-pulse"}},
		files: map[string]string{
			".config/pipewire/pipewire.conf.d/test.conf": fmt.Sprintf(`context.properties = { support.dbus = false
				default.clock.quantum = %d default.clock.min-quantum = %[1]d default.clock.max-quantum = %[1]d }`, quantum),
			// Without its usual start-up commands, the server adds no dummy sink when it has no other.
			".config/pipewire/pipewire-pulse.conf": `
				context.spa-libs = { audio.convert.* = audioconvert/libspa-audioconvert support.* = support/libspa-support }
				context.modules = [
					{ name = libpipewire-module-protocol-native } { name = libpipewire-module-client-node }
					{ name = libpipewire-module-adapter } { name = libpipewire-module-metadata }
					{ name = libpipewire-module-protocol-pulse } ]
				pulse.properties = { server.address = [ "unix:native" ] }`,
			// These two replace the scripts that would look for sound cards, cameras and Bluetooth devices.
			".config/wireplumber/main.lua.d/90-enable-all.lua":      `load_module("metadata") device_defaults.enable()`,
			".config/wireplumber/bluetooth.lua.d/90-enable-all.lua": "",
		},
	}
}

// programs returns the names of all programs that a test on this server runs.
func (s *Server) programs() []string {
	names := []string{"pactl", "parec"}
	for _, command := range s.commands {
		names = append(names, command[0])
	}
	return names
}

// start returns the server's processes once it answers.
func (s *Server) start(tb testing.TB) []*exec.Cmd {
	tb.Helper()
	if Home == "" {
		tb.Fatal("only a child process may start a sound server")
	}
	for name, text := range s.files {
		path := filepath.Join(Home, name)
		Check(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		Check(tb, os.WriteFile(path, []byte(text), 0o600))
	}
	var processes []*exec.Cmd
	for _, command := range s.commands {
		process := tool(command[0], command[1:]...)
		Check(tb, process.Start())
		processes = append(processes, process)
		if command[0] == "pipewire" {
			awaitSocket(tb, "pipewire-0")
		}
	}
	awaitSocket(tb, "pulse/native")
	Pactl(tb, "info")
	raisePriority(os.Getpid()) // PulseAudio resets its priority as it starts. It is in this process's group.
	return processes
}

func awaitSocket(tb testing.TB, name string) {
	tb.Helper()
	Eventually(tb, "the server listens at "+name, func() bool {
		conn, err := net.Dial("unix", filepath.Join(Home, name))
		return err == nil && conn.Close() == nil
	})
}

// tool returns a command that is killed when this process ends. It clears the library path, which may hold SDL's own
// copy of libpulse.
func tool(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH=", "PULSE_SERVER=unix:"+Home+"/pulse/native")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// Pactl runs pactl on the private server, and returns what it prints.
func Pactl(tb testing.TB, args ...string) string {
	tb.Helper()
	out, err := tool("pactl", args...).CombinedOutput()
	if err != nil {
		tb.Fatalf("pactl %v: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// OnEachServer runs test as a parallel subtest for PulseAudio and for PipeWire.
func OnEachServer(t *testing.T, test func(*testing.T, *Server)) {
	for _, server := range []*Server{PulseAudio(), PipeWire(1024)} {
		t.Run(server.Name, func(t *testing.T) {
			t.Parallel()
			test(t, server)
		})
	}
}
