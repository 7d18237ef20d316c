package script

import "sync"

// A logGate prints the library's log lines, and can hold them back for the length of one call.
type logGate struct {
	print func(line string)

	mu      sync.Mutex // guards holding and held, since the library logs from its own goroutines too
	holding bool
	held    []string
}

func (g *logGate) write(line string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.holding {
		g.held = append(g.held, line)
	} else {
		g.print(line)
	}
}

func (g *logGate) hold() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.holding = true
}

// release ends a hold, and prints or drops the lines that it kept.
func (g *logGate) release(printHeld bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if printHeld {
		for _, line := range g.held {
			g.print(line)
		}
	}
	g.holding, g.held = false, nil
}

// reportOnce makes a call of the library that both logs and returns its error. Unless the user
// has switched the logs on, it drops the log line, so that the same error is not shown twice.
func (s *Session) reportOnce(call func() error) error {
	s.log.hold()
	err := call()
	s.log.release(err == nil || s.sys.SfxLogIsEnabled() || s.sys.MusicLogIsEnabled())
	return err
}
