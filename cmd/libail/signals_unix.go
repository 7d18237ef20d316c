//go:build unix

package main

/*
// SDL installs handlers for SIGINT and SIGTERM without SA_ONSTACK. Such a handler runs on the stack of whatever it
// interrupts, and would overflow the small stack of a goroutine. Adding the flag is not enough, because SDL 3.2's handler
// installs itself again, without the flag, each time that it runs. So no thread takes these signals while it runs Go.
//
// This code is here and not in a .c file so that the linker places it after Go's runtime, which the constructors rely on.

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

static const int quitSignals[] = {SIGINT, SIGTERM};
enum { quitSignalCount = sizeof quitSignals / sizeof *quitSignals, allQuitSignals = (1 << quitSignalCount) - 1 };

// changeMask blocks or unblocks the quit signals whose bits are set. It returns the bits of those that were not blocked.
static uintptr_t changeMask(int how, uintptr_t bits) {
	sigset_t signals, before;
	sigemptyset(&signals);
	for (int i = 0; i < quitSignalCount; i++) {
		if (bits >> i & 1) sigaddset(&signals, quitSignals[i]);
	}
	pthread_sigmask(how, &signals, &before);
	uintptr_t wereUnblocked = 0;
	for (int i = 0; i < quitSignalCount; i++) {
		if (!sigismember(&before, quitSignals[i])) wereUnblocked |= 1 << i;
	}
	return wereUnblocked;
}

// Go's own threads keep the signal mask under which Go's constructor ran. These two run before and after that one.
static uintptr_t blockedForStart;
__attribute__((constructor(101))) static void beforeGoStarts(void) { blockedForStart = changeMask(SIG_BLOCK, allQuitSignals); }
__attribute__((constructor)) static void afterGoStarts(void) { changeMask(SIG_UNBLOCK, blockedForStart); }

// findHandlers reports whether the host has a handler for a quit signal. It also gives each handler SA_ONSTACK, which
// is what protects Go's own threads on macOS, where constructors in different files have no priorities.
static bool findHandlers(void) {
	bool found = false;
	for (int i = 0; i < quitSignalCount; i++) {
		struct sigaction action;
		sigaction(quitSignals[i], NULL, &action);
		if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
		found = true;
		if (!(action.sa_flags & SA_ONSTACK)) {
			action.sa_flags |= SA_ONSTACK;
			sigaction(quitSignals[i], &action, NULL);
		}
	}
	return found;
}

// hostHasHandlers is findHandlers with its answer kept for 50 microseconds, since asking takes longer than most calls.
static bool hostHasHandlers(void) {
	static _Thread_local int64_t askedAt;
	static _Thread_local bool answer;
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	int64_t microseconds = time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
	if (microseconds - askedAt >= 50) {
		askedAt = microseconds;
		answer = findHandlers();
	}
	return answer;
}

// goailAroundCall is a context function, as runtime.SetCgoTraceback defines it. Go calls it on the C stack: with a
// context of 0 before each call from C, and again after the call if the context was set. A host with no handlers has
// nothing blocked, so that Ctrl-C ends it even during a slow call.
void goailAroundCall(uintptr_t *context) {
	if (*context) {
		changeMask(SIG_UNBLOCK, *context);
	} else if (hostHasHandlers()) {
		*context = changeMask(SIG_BLOCK, allQuitSignals);
	}
}
*/
import "C"

import "runtime"

func init() { runtime.SetCgoTraceback(0, nil, C.goailAroundCall, nil) }
