// Package need skips tests for want of an external tool, unless GOAIL_REQUIRE_TOOLS=1 makes that a failure.
package need

import (
	"os"
	"os/exec"
	"testing"
)

// Program ends the test if name is not on the path.
func Program(tb testing.TB, name string) {
	tb.Helper()
	_, err := exec.LookPath(name)
	Found(tb, err)
}

// Found ends the test if err, the result of looking for a tool, is not nil.
func Found(tb testing.TB, err error) {
	tb.Helper()
	if err != nil && os.Getenv("GOAIL_REQUIRE_TOOLS") == "1" {
		tb.Fatal(err)
	}
	if err != nil {
		tb.Skip(err)
	}
}
