//go:build cgo

package main

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

func TestOnlyTheMonitorThreadHasALargeTimerSlack(t *testing.T) {
	threads, err := os.ReadDir("/proc/self/task")
	check(t, err)
	var relaxed []string
	for _, thread := range threads {
		slack, err := os.ReadFile("/proc/" + thread.Name() + "/timerslack_ns")
		if os.IsPermission(err) {
			t.Skip("only a privileged user may read the timer slack of another thread")
		}
		if strings.TrimSpace(string(slack)) == strconv.FormatInt(monitorSlack.Nanoseconds(), 10) {
			relaxed = append(relaxed, thread.Name())
		}
	}
	if _, err := os.Stat("/proc/self/syscall"); err != nil {
		t.Skip("this system does not show where a thread waits")
	}
	monitor, _ := findMonitor()
	if len(relaxed) != 1 || relaxed[0] != strconv.Itoa(monitor) {
		t.Errorf("threads %v have the slack, and the monitor is %d", relaxed, monitor)
	}
}
