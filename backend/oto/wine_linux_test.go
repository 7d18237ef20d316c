package oto_test

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"github.com/goail/goail/backend/internal/devicetest"
	"github.com/goail/goail/internal/need"
)

// TestUnderWine runs TestWindows under Wine, and listens for the two levels that it plays. Setting Wine up
// is slow, so it runs only when GOAIL_TEST_WINE names the test binary that was built for Windows.
func TestUnderWine(t *testing.T) {
	program := os.Getenv("GOAIL_TEST_WINE")
	if program == "" {
		t.Skip("GOAIL_TEST_WINE is not set")
	}
	need.Program(t, "wine")
	on(devicetest.PulseAudio(), "GOAIL_TEST_WINE="+program, "GOAIL_REQUIRE_TOOLS=1", "WINEDEBUG=-all", "LD_LIBRARY_PATH=",
		"WINEPREFIX="+os.Getenv("WINEPREFIX"), "WINEDLLOVERRIDES=mscoree,mshtml=").InChild(t, func(r *devicetest.Rig) {
		r.Start()
		var output bytes.Buffer
		wine := exec.Command("wine", program, "-test.run=TestWindows")
		wine.Stdout = &output
		devicetest.Check(r, wine.Start())
		defer func() {
			if err := wine.Wait(); err != nil {
				r.Errorf("%v: %s", err, &output)
			}
		}()
		r.Sink.Hear(0.125)
		r.Sink.Hear(0.25)
	})
}
