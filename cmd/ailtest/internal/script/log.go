package script

import "sync"

// A logGate prints the library's log lines, and can hold them back.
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

// set prints or drops the lines that are held, and says whether to hold those that follow.
func (g *logGate) set(printHeld, hold bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := 0; printHeld && i < len(g.held); i++ {
		g.print(g.held[i])
	}
	g.holding, g.held = hold, nil
}

// reportOnce runs a command, whose error the library may both log and return. Unless the user has switched the logs on,
// it drops what a failed command has logged since time last passed, so that the same error is not shown twice.
func (s *Session) reportOnce(run func() error) error {
	s.log.set(true, true)
	err := run()
	s.log.set(err == nil || s.sys.SfxLogIsEnabled() || s.sys.MusicLogIsEnabled(), false)
	return err
}
