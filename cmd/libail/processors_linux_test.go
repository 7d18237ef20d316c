//go:build cgo

package main

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
)

func TestASingleCoreStillGivesTwoProcessors(t *testing.T) {
	if os.Getenv("GOMAXPROCS") == "1" {
		if got := runtime.GOMAXPROCS(0); got != 2 {
			t.Errorf("GOMAXPROCS is %d", got)
		}
		return
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GOMAXPROCS=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
