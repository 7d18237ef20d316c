package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/goail/goail/cmd/ailtest/internal/builtin"
	"github.com/goail/goail/internal/disctest"
)

// A limit on the size of files stands in for a full disk. The limit would also apply to the log
// that go test writes, so the test runs itself again in a process of its own.
func TestAFullDiskLeavesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a process")
	}
	const inChild = "GOAIL_FULL_DISK"
	if os.Getenv(inChild) == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v:\n%s", err, out)
		}
		return
	}
	enter(t, disctest.Files{
		"old.wav": []byte("old"), "old.vox": []byte("old"), "mod/1.wav": builtin.Sounds.Read("drum"),
		"big.vox": archiveOf([]string{"drum"}, nil, slices.Repeat([]string{"rain"}, 12)),
	})
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 200_000, Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit) }()
	for _, line := range []string{"decode -f @theme old.wav", "render storm -f -o old.wav --plot new.png"} {
		ailtest(t, strings.Fields(line)...).gives(exitFailure, "cannot write old.wav: file too large")
	}
	ailtest(t, "pack", "-f", "big.vox", "mod", "old.vox").gives(exitFailure, "cannot write old.vox: file too large")
	ailtest(t, "extract", "big.vox", "new").gives(exitFailure, "cannot write new/0002.wav: file too large")
	holds(t, "big.vox", "mod", "old.vox", "old.wav")
	if string(content(t, "old.wav")) != "old" || string(content(t, "old.vox")) != "old" {
		t.Error("an old file has changed")
	}
}
