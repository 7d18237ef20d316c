package script

import "sync"

// A logGate prints the library's log lines, and can withhold them.
type logGate struct {
	print func(line string)

	mu          sync.Mutex // guards withholding and withheld, since the library logs from its own goroutines too
	withholding bool
	withheld    []string
}

func (g *logGate) write(line string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.withholding {
		g.withheld = append(g.withheld, line)
	} else {
		g.print(line)
	}
}

// set prints or drops the lines that are withheld, and says whether to withhold those that follow.
func (g *logGate) set(printWithheld, withhold bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for i := 0; printWithheld && i < len(g.withheld); i++ {
		g.print(g.withheld[i])
	}
	g.withholding, g.withheld = withhold, nil
}

// reportOnce runs a command, whose error the library may both log and return. Unless the user has switched the logs on,
// it drops what a failed command has logged since time last passed, so that the same error is not shown twice.
func (s *Session) reportOnce(run func() error) error {
	s.log.set(true, true)
	err := run()
	s.log.set(err == nil || s.sys.SfxLogIsEnabled() || s.sys.MusicLogIsEnabled(), false)
	return err
}
