package backend_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/driver"
	"github.com/goail/goail/backend/internal/devicetest"
)

// chooser is a fake with a list of devices, which fails to open the one that is named "broken". As a server does, it
// leaves it to the test to say where a stream plays.
type chooser struct {
	fake
	names []string // fake.mu guards this.
}

func (c *chooser) list(names ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.names = names
}

func (c *chooser) moveTo(name string) {
	c.describe(func(info *driver.Info) { info.Device = name })
}

func (c *chooser) Devices() ([]string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.names), nil
}

func (c *chooser) OpenDevice(name string, latency time.Duration, pull func([]float32)) (driver.Stream, error) {
	if name == "broken" {
		return nil, errUnplugged
	}
	c.moveTo(name)
	return c.Open(latency, pull)
}

func TestChosenDeviceGivesWayAndIsUsedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &chooser{names: []string{"speaker", "USB Headset "}}
		p := devicetest.Play(t, backend.Config{Driver: c, Device: "usb headset"}, 0.5)
		want := func(device string, opens int) {
			t.Helper()
			time.Sleep(time.Minute)
			if got := p.Status().Device; got != device || len(c.peek().asked) != opens {
				t.Fatalf("%q plays after %d openings, want %q after %d", got, len(c.peek().asked), device, opens)
			}
		}
		want("USB Headset ", 1)
		c.moveTo("equaliser")
		want("equaliser", 1)
		c.list("speaker")
		c.moveTo("speaker")
		want("speaker", 1)
		c.list("speaker", "USB Headset ")
		want("USB Headset ", 2)
		wantNotices(t, p, `in place of "usb headset": it is not among ["speaker"]`, "is back")
		p.WantReports()
	})
}

func TestDefaultDevicePlaysIfTheChosenOneCannot(t *testing.T) {
	for reason, d := range map[string]backend.Driver{
		`not among ["a" "b"]`:    &chooser{names: []string{"a", "b"}},
		"unplugged; by hand":     &chooser{names: []string{"broken"}},
		"cannot choose a device": new(fake),
	} {
		synctest.Test(t, func(t *testing.T) {
			p := devicetest.Play(t, backend.Config{Driver: d, Device: "broken"}, 0.5)
			wantRealTime(t, p, sleep(time.Minute))
			wantNotices(t, p, reason)
			if f := d.(interface{ peek() fake }).peek(); len(f.asked) != 1 || f.heard != 0.5 {
				t.Errorf("%s: the device plays %v after %d openings", reason, f.heard, len(f.asked))
			}
		})
	}
}
