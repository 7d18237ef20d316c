package main

/*
#include <signal.h>
#include <stdatomic.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct sigaction goAction;
static atomic_long targetThread; // The handler clears this once it has set the thread's slack.
static unsigned long slackToSet;

static void onSignal(int signal, siginfo_t *info, void *context) {
	if (syscall(SYS_gettid) == targetThread) {
		prctl(PR_SET_TIMERSLACK, slackToSet);
		targetThread = 0;
	}
	goAction.sa_sigaction(signal, info, context);
}

// setTimerSlack sets the timer slack of one of Go's threads. Linux lets a thread set only its own, so that thread is
// sent SIGURG. Go's runtime already handles that signal, and ignores one that it does not expect.
static void setTimerSlack(long thread, unsigned long nanoseconds) {
	sigaction(SIGURG, NULL, &goAction);
	if (!(goAction.sa_flags & SA_SIGINFO)) return; // The host has replaced Go's handler.
	struct sigaction action = goAction;
	action.sa_sigaction = onSignal;
	targetThread = thread;
	slackToSet = nanoseconds;
	sigaction(SIGURG, &action, NULL);
	syscall(SYS_tgkill, getpid(), thread, SIGURG);
	for (int tries = 0; targetThread && tries < 1000; tries++) usleep(100);
	sigaction(SIGURG, &goAction, NULL);
}
*/
import "C"

import (
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// SDL's audio thread enters Go about 200 times a second, and the game's thread does in every frame. Each entry wakes the
// monitor thread of Go's runtime (sysmon), which interrupts the call and then polls every 20 microseconds for a while.
// That takes more CPU time than all of the sound does. The runtime has no setting for it, so this file gives that one
// thread a large timer slack, which lets Linux lengthen its sleeps.

const (
	// monitorSlack is longer than the time between two entries, so that the monitor sleeps through most of them.
	monitorSlack = 20 * time.Millisecond

	// minProcessors leaves the audio thread one of Go's processors while the game's thread and several decoders hold
	// one each. A thread that has returned to C keeps its processor until the monitor takes it back.
	minProcessors = 8
)

func init() {
	if monitor, found := findMonitor(); found {
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), minProcessors))
		C.setTimerSlack(C.long(monitor), C.ulong(monitorSlack))
	}
}

// findMonitor returns the ID of the monitor thread. While Go code runs, that thread spends most of its time in
// runtime.usleep, which the runtime's other threads hardly ever call.
func findMonitor() (id int, found bool) {
	threads, _ := os.ReadDir("/proc/self/task") // Without /proc, the monitor is left as it is.
	for try := 0; try < 100 && threads != nil; try++ {
		for _, thread := range threads {
			if waitingIn(thread.Name()) == "runtime.usleep" {
				id, err := strconv.Atoi(thread.Name())
				return id, err == nil
			}
		}
		// On a busy machine the monitor may need this core to get to its sleep. With time.Sleep, the runtime would be
		// idle, and the monitor would wait elsewhere.
		C.usleep(100)
	}
	return 0, false
}

// waitingIn returns the name of the Go function in which a thread waits for a system call, or "" if there is none.
func waitingIn(thread string) string {
	// The last word of this file is the program counter. For a thread that does not wait, the only word is "running".
	state, _ := os.ReadFile("/proc/self/task/" + thread + "/syscall") // The thread may have ended.
	lastWord := strings.TrimSpace(string(state[strings.LastIndex(string(state), " ")+1:]))
	counter, err := strconv.ParseUint(lastWord, 0, 64)
	if err != nil {
		return ""
	}
	return runtime.FuncForPC(uintptr(counter)).Name()
}
