package backend_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/backend"
)

// rig is a driver with, unless it is null, a private sound server to play to.
type rig struct {
	tb     testing.TB
	config backend.Config
	server process
	sink   *listener
}

func (r *rig) start() {
	if r.config.Driver.Name() != "null" {
		r.server = startServer(r.tb)
		r.sink = listen(r.tb)
	}
}

// tryPlay tries again after a timeout, which a busy machine may cause, and gives any other result as it is.
func (r *rig) tryPlay(level float32) (p *player, err error) {
	r.tb.Helper()
	eventually(r.tb, "the device answers", func() bool {
		began := time.Now()
		p, err = tryPlay(r.tb, r.config, level)
		return err == nil || time.Since(began) < time.Second
	})
	return p, err
}

func (r *rig) play(level float32) *player {
	r.tb.Helper()
	p, err := r.tryPlay(level)
	check(r.tb, err)
	return p
}

// close waits for the device to be released, however busy the machine is.
func (r *rig) close(p *player) {
	r.tb.Helper()
	eventually(r.tb, "the device is closed", func() bool { return p.close() == nil })
}

func (r *rig) hear(level float64) {
	r.tb.Helper()
	if r.sink != nil {
		r.sink.hear(r.tb, level)
	}
}

func (p *player) advance(d time.Duration) {
	p.tb.Helper()
	until := p.rendered() + d
	eventually(p.tb, "time goes on", func() bool { return p.rendered() > until })
}

// A busy machine may cause losses of its own, so these waits allow for more than the test causes. The tests with a
// fake device pin down each report.

// awaitReport returns once any report has that text.
func (p *player) awaitReport(part string) {
	p.tb.Helper()
	eventually(p.tb, "there is a report of "+part, func() bool { return strings.Contains(fmt.Sprint(p.reported()), part) })
}

// awaitSteady returns once half a second is rendered with the device lost or working, as asked, and reported so.
func (p *player) awaitSteady(lost bool) {
	p.tb.Helper()
	eventually(p.tb, fmt.Sprint("Lost stays ", lost), func() bool {
		reports := p.reported()
		if p.Status().Lost != lost || (len(reports) > 0 && reports[len(reports)-1] != nil) != lost {
			return false
		}
		p.advance(500 * time.Millisecond)
		return len(p.reported()) == len(reports)
	})
}

// roomy is a latency at which a busy machine causes no resizing, for tests that a reopening would disturb.
const roomy = 200 * time.Millisecond
