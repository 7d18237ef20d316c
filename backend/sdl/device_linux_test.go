package sdl_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/backend/sdl"
	"github.com/goail/goail/internal/need"
)

const (
	// foldersVariable may list folders, separated by colons, that each hold one version of libSDL3.so.0. All tests run
	// on the first, and the tests of a lost device on the others too. Without it, the SDL on the library path is tested.
	foldersVariable = "GOAIL_TEST_SDL_DIRS"

	// libraryVariable tells a child process the path of the library that it tests.
	libraryVariable = "GOAIL_TEST_SDL"

	// These are SDL's flags for its subsystems.
	sdlAudio, sdlEvents = 0x10, 0x4000
)

// version is the path of one libSDL3.so.0.
type version string

// name is the same in the parent and the child, as the name of a test must be.
func (v version) name() string { return filepath.Base(filepath.Dir(filepath.Dir(string(v)))) }

// env returns the variables that make a child process use this version.
func (v version) env() []string {
	return []string{"LD_LIBRARY_PATH=" + filepath.Dir(string(v)), libraryVariable + "=" + string(v)}
}

// versions returns the versions of SDL to test, and skips the test if there is none.
func versions(t *testing.T) (found []version) {
	t.Helper()
	if devicetest.Home != "" {
		return []version{version(os.Getenv(libraryVariable))}
	}
	for _, folder := range filepath.SplitList(os.Getenv(foldersVariable)) {
		path := filepath.Join(folder, "libSDL3.so.0")
		_, err := os.Stat(path) //nolint:gosec // The person who runs the tests chooses the folders.
		devicetest.Check(t, err)
		found = append(found, version(path))
	}
	if found == nil {
		_, err := purego.Dlopen("libSDL3.so.0", purego.RTLD_NOW)
		need.Found(t, err)
		found = []version{version(devicetest.ProcMatch(t, "maps", `(/.*libSDL3\.so\S*)`))}
	}
	return found
}

// on returns a Setup in which, as for a player, no variable tells SDL which sound system to use.
func on(server *devicetest.Server, v version, env ...string) devicetest.Setup {
	if _, err := os.Stat("/dev/snd"); err != nil { // Otherwise SDL could fall back on this machine's sound card.
		env = append(env, "SDL_AUDIO_DRIVER=")
	}
	return devicetest.Setup{Config: backend.Config{Driver: sdl.Driver{}}, Server: server, Env: append(v.env(), env...)}
}

func bind[F any](lib uintptr, name string) (function F) {
	purego.RegisterLibFunc(&function, lib, name)
	return function
}

// lossScenarios names the common scenarios whose outcome depends on the version of SDL.
var lossScenarios = []string{"serverRestarts", "serverRestartsWhileSuspended", "lastSinkGoes", "lastSinkGoesWhileSuspended", "sinkIsReplaced"}

func isLoss(s devicetest.Scenario) bool { return slices.Contains(lossScenarios, s.Name) }

func TestLostDevice(t *testing.T) {
	t.Parallel()
	scenarios := slices.DeleteFunc(slices.Clone(devicetest.Faults), func(s devicetest.Scenario) bool { return !isLoss(s) })
	scenarios = append(scenarios,
		devicetest.Scenario{Name: "serverRestartsWhileHostUsesAudio", Run: serverRestartsWhileHostUsesAudio},
		devicetest.Scenario{Name: "defaultSinkChanges", Run: defaultSinkChanges},
		devicetest.Scenario{Name: "unplugsOften", Run: unplugsOften})
	for _, v := range versions(t) {
		t.Run(v.name(), func(t *testing.T) {
			t.Parallel()
			t.Run("pipewire", func(t *testing.T) { on(devicetest.PipeWire(1024), v).Run(t, scenarios...) })
			t.Run("pulseaudio", func(t *testing.T) {
				// On PulseAudio a dummy sink takes over when the last sink goes, so the device need not be reported lost.
				setup := on(devicetest.PulseAudio(), v)
				setup.Except = []string{"lastSinkGoes"}
				setup.Run(t, append(slices.Clone(scenarios), devicetest.Scenario{Name: "dummySinkTakesOver", Run: dummySinkTakesOver})...)
			})
		})
	}
}

func TestOtherScenarios(t *testing.T) {
	t.Parallel()
	scenarios := slices.DeleteFunc(slices.Concat(devicetest.Faults, devicetest.Basics), isLoss)
	on(devicetest.PulseAudio(), versions(t)[0]).Run(t, scenarios...)
}

func TestNoGaps(t *testing.T) {
	for _, server := range []*devicetest.Server{
		devicetest.PulseAudio(), devicetest.PipeWire(256), devicetest.PipeWire(1024), devicetest.PipeWire(2048),
	} {
		t.Run(server.Name, func(t *testing.T) {
			t.Parallel()
			on(server, versions(t)[0]).Run(t, devicetest.NoGaps)
		})
	}
}

// startHostSDL starts subsystems of the SDL that the driver uses, as the host program would.
func startHostSDL(r *devicetest.Rig, subsystems uint32) {
	lib, err := purego.Dlopen("libSDL3.so.0", purego.RTLD_NOW)
	devicetest.Check(r, err)
	if !bind[func(uint32) bool](lib, "SDL_InitSubSystem")(subsystems) {
		r.Fatal("the host cannot start SDL")
	}
}

// returnsQuickly breaks the device and mends it, and checks that sound is back within a second. It tries again if that
// takes longer, because a busy machine may be the cause.
func returnsQuickly(r *devicetest.Rig, breakDevice, mendDevice func()) {
	devicetest.Eventually(r, "sound is back within a second", func() bool {
		breakDevice()
		mendDevice()
		mended := time.Now()
		r.Sink.Hear(0.5)
		return time.Since(mended) < time.Second
	})
}

func serverRestartsWhileHostUsesAudio(r *devicetest.Rig) {
	r.Config.Latency = devicetest.SafeLatency
	r.Start()
	startHostSDL(r, sdlAudio)
	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	returnsQuickly(r, r.KillServer, r.Start)
	p.AwaitSteady(false)
	r.Close(p)
}

func defaultSinkChanges(r *devicetest.Rig) {
	r.Config.Latency = devicetest.SafeLatency
	r.Start()
	other := devicetest.AddSink(r, "other")
	devicetest.Pactl(r, "set-default-sink", "sink")
	r.Play(0.5)
	r.Sink.Hear(0.5)
	devicetest.Pactl(r, "set-default-sink", "other")
	other.Hear(0.5)
}

// unplugsOften repeats what deadlocks SDL 3.2 about one time in ten if its stream is on the default device.
func unplugsOften(r *devicetest.Rig) {
	r.Start()
	p := r.Play(0.5)
	for round := range 12 {
		r.Sink.Hear(0.5)
		next := devicetest.AddSink(r, "sink"+strconv.Itoa(round))
		r.Sink.Remove()
		r.Sink = next
		p.Advance(500 * time.Millisecond) // The server moves the stream before the driver notices.
	}
	r.Sink.Hear(0.5)
	r.Close(p)
}

// dummySinkTakesOver runs on a server that has no dummy sink of its own, on which SDL by itself would crash.
func dummySinkTakesOver(r *devicetest.Rig) {
	r.Config.Latency = devicetest.SafeLatency
	r.Start()
	startHostSDL(r, sdlEvents) // The engine does this.
	modules := devicetest.Pactl(r, "list", "short", "modules")
	r.Close(r.Play(0.5))
	if after := devicetest.Pactl(r, "list", "short", "modules"); after != modules {
		r.Errorf("the server's modules went from\n%s\nto\n%s", modules, after)
	}

	p := r.Play(0.5)
	r.Sink.Hear(0.5)
	remove := func() {
		r.Sink.Remove()
		p.Advance(time.Second)
	}
	returnsQuickly(r, remove, func() { r.Sink = devicetest.AddSink(r, "sink") })
	p.AwaitSteady(false)
	r.Close(p)
}

func TestPulseSink(t *testing.T) {
	devicetest.OnEachServer(t, func(t *testing.T, server *devicetest.Server) {
		on(server, versions(t)[0], "PULSE_SINK=chosen").InChild(t, func(r *devicetest.Rig) {
			r.Start()
			chosen := devicetest.AddSink(r, "chosen")
			devicetest.Pactl(r, "set-default-sink", "sink")
			r.Play(0.5)
			chosen.Hear(0.5)
		})
	})
}

// The thread that watches for devices shares a lock with the audio thread, so it causes gaps if it has to wait to run.
func TestSDLsThreadsAreScheduledPromptly(t *testing.T) {
	for _, v := range versions(t) {
		t.Run(v.name(), func(t *testing.T) {
			t.Parallel()
			on(devicetest.PulseAudio(), v).InChild(t, func(r *devicetest.Rig) {
				r.Start()
				r.Play(0.5)
				own, err := unix.SchedGetAttr(0, 0)
				devicetest.Check(r, err)
				hotplug, err := unix.SchedGetAttr(threadNamed(r, "PulseHotplug"), 0)
				devicetest.Check(r, err)
				if hotplug.Nice > own.Nice {
					r.Errorf("the thread's nice value is %d, and the program's %d", hotplug.Nice, own.Nice)
				}
				// Kernels before 6.12 report no time slice.
				if own.Runtime != 0 && hotplug.Runtime >= own.Runtime {
					r.Errorf("the thread's time slice is %d ns, and the program's %d ns", hotplug.Runtime, own.Runtime)
				}
			})
		})
	}
}

// threadName returns the name of a thread of this process, or "" if the thread has ended.
func threadName(id int) string {
	name, _ := os.ReadFile("/proc/self/task/" + strconv.Itoa(id) + "/comm")
	return strings.TrimSpace(string(name))
}

// threadNamed returns the ID of a thread of this process.
func threadNamed(tb testing.TB, name string) int {
	threads, err := os.ReadDir("/proc/self/task")
	devicetest.Check(tb, err)
	for _, thread := range threads {
		id, err := strconv.Atoi(thread.Name())
		devicetest.Check(tb, err)
		if threadName(id) == name {
			return id
		}
	}
	tb.Fatalf("there is no thread named %s", name)
	return 0
}
