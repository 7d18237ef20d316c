package devicetest

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/ebitengine/purego"
)

// Home is the path of a child process's private folder, which holds its sound server's sockets and settings. It is ""
// in the parent process.
var Home = os.Getenv("GOAIL_TEST_HOME")

// InChild reports whether this process is the child that runs the test. If it is not, InChild runs that child with env
// added to its environment, passes on its result, and returns false. The child fails if it writes to stderr.
//
// Every test of a real driver needs a child, because the environment that keeps C libraries away from the user's sound
// server and card must be set before the process starts. ALSA's settings are read from alsa.conf in Home, which is empty.
func InChild(tb testing.TB, env ...string) bool {
	tb.Helper()
	if Home != "" {
		return true
	}
	if testing.Short() {
		tb.Skip("runs in real time")
	}
	home, err := os.MkdirTemp("", "goail") //nolint:usetesting // The name from TempDir may be too long for a socket's address.
	Check(tb, err)
	defer os.RemoveAll(home)
	Check(tb, os.WriteFile(home+"/alsa.conf", nil, 0o600))

	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(tb.Name()), "/", "$/^") + "$"
	child := exec.Command(os.Args[0], "-test.run="+only, "-test.timeout=3m")
	b, isBenchmark := tb.(*testing.B)
	if isBenchmark {
		child = exec.Command(os.Args[0], "-test.run=^$", "-test.bench="+only, "-test.benchtime=1x")
	}
	child.Env = append([]string{
		"GOAIL_TEST_HOME=" + home, "HOME=" + home, "XDG_RUNTIME_DIR=" + home, "GOCOVERDIR=" + home,
		"PULSE_SERVER=unix:" + home + "/pulse/native", "ALSA_CONFIG_PATH=" + home + "/alsa.conf", "SDL_AUDIO_DRIVER=pulseaudio",
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "GORACE=atexit_sleep_ms=0",
		"PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"),
	}, env...)
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
	var stdout, stderr bytes.Buffer
	child.Stdout, child.Stderr = &stdout, &stderr
	Check(tb, child.Start())
	raisePriority(child.Process.Pid)
	err = child.Wait()
	if err != nil || stderr.Len() > 0 {
		tb.Fatalf("child process: %v\n%s\nstderr, which must be empty:\n%s", err, &stdout, &stderr)
	}
	if strings.Contains(stdout.String(), "--- SKIP") {
		tb.Skip(&stdout)
	}
	if isBenchmark {
		copyMetrics(b, stdout.Bytes())
	}
	return false
}

// raisePriority gives a process group the priority that a desktop gives its sound server, if this user is allowed to. A
// busy machine then causes fewer gaps.
func raisePriority(group int) { _ = syscall.Setpriority(syscall.PRIO_PGRP, group, -15) }

// copyMetrics reports the figures that a child printed as the parent's own.
func copyMetrics(b *testing.B, stdout []byte) {
	b.ReportMetric(0, "ns/op")
	for _, metric := range regexp.MustCompile(`\t *([\d.-]+) (\S+)`).FindAllSubmatch(stdout, -1) {
		value, err := strconv.ParseFloat(string(metric[1]), 64)
		Check(b, err)
		b.ReportMetric(value, string(metric[2]))
	}
}

// Libc returns the function of the C library that has that name.
func Libc[F any](tb testing.TB, name string) (function F) {
	lib, err := purego.Dlopen("libc.so.6", purego.RTLD_NOW)
	Check(tb, err)
	purego.RegisterLibFunc(&function, lib, name)
	return function
}

// ExitAsC ends the process as a C program does, which runs the exit handlers and the destructors of all libraries.
func ExitAsC(tb testing.TB) {
	if tb.Failed() {
		tb.FailNow()
	}
	Libc[func(int32)](tb, "exit")(0)
}

// ProcMatch returns the first group that pattern matches in a file of /proc/self.
func ProcMatch(tb testing.TB, file, pattern string) string {
	text, err := os.ReadFile("/proc/self/" + file)
	Check(tb, err)
	return string(regexp.MustCompile(pattern).FindSubmatch(text)[1])
}

// OpenFiles returns the number of files that the process has open.
func OpenFiles(tb testing.TB) int {
	files, err := os.ReadDir("/proc/self/fd")
	Check(tb, err)
	return len(files)
}
