package sdl

import (
	"testing"
	"time"

	"github.com/goail/goail/backend/driver"
)

func TestLatencyOnEachSystem(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		system                  string
		asked, want, wantMargin time.Duration
	}{
		{"wasapi", 0, 16 * ms, 11 * ms},
		{"coreaudio", 0, 48 * ms, 32 * ms},
		{"coreaudio", 90 * ms, 90 * ms, 60 * ms},
		{"pipewire", 0, 16 * ms, 62 * ms},
		{"pulseaudio", 2 * ms, 8 * ms, 5 * ms},
	} {
		latency, margin := bufferTimes(c.system, driver.Duration(bufferFrames(c.system, c.asked)))
		if latency.Round(ms) != c.want || margin.Round(ms) != c.wantMargin {
			t.Errorf("%s with %v has a latency of %v and a margin of %v", c.system, c.asked, latency, margin)
		}
	}
}
