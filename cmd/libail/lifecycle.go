package main

// #include <stdint.h>
// extern int32_t Sample_Driver_Enabled;
import "C"

import (
	"sync"
	"sync/atomic"

	"github.com/goail/goail/ail"
)

var (
	// current is the process's one System. It is nil at load and after AilClose, until a call needs it.
	current atomic.Pointer[ail.System]
	// lifecycle is held to replace current, to open its driver, and to change host.
	lifecycle sync.Mutex
)

// ensureSystem is currentOrNew for a caller that does not hold lifecycle.
func ensureSystem() *ail.System {
	if s := current.Load(); s != nil {
		return s
	}
	lifecycle.Lock()
	defer lifecycle.Unlock()
	return currentOrNew()
}

// currentOrNew returns the current System, and creates it if there is none. The caller holds lifecycle.
func currentOrNew() *ail.System {
	if current.Load() == nil {
		replaceSystem(ail.New)
	}
	return current.Load()
}

// replaceSystem creates a System with the environment's settings, and closes the previous one. The caller holds lifecycle.
func replaceSystem(newSystem func(ail.Config) *ail.System) {
	var chosen settings
	if host.askFolder == nil { // Otherwise a recording that is merely switched on waits for InitAIL to learn its place.
		chosen.usualRecord = recordingName
	}
	problems := chosen.readVariables(getenv)
	if err := logLines.configure(chosen.logFile, chosen.logTime); err != nil {
		problems = append(problems, problem{"AIL_LOG_FILE", chosen.logFile, err})
	}
	report(problems)
	chosen.Logger = logger
	s := newSystem(chosen.Config)
	host.connect(s)
	closeSystem(current.Swap(s))
}

// playersConfig returns the settings of the player's file and of the environment. Either folder is "" if it is unknown.
func playersConfig(gameFolder, settingsFolder string) ail.Config {
	chosen := newSettings(gameFolder, settingsFolder)
	if settingsFolder != "" {
		report(chosen.loadFile(settingsFolder))
	}
	chosen.readVariables(getenv) // replaceSystem has reported their problems.
	chosen.Logger = logger
	return chosen.Config
}

func report(problems []problem) {
	for _, p := range problems {
		logger.Warn("[SFX] setting ignored", p.where, p.text, "error", p.err)
	}
}

// closeSystem closes a System that is no longer the current one. It may be nil. The caller holds lifecycle.
func closeSystem(s *ail.System) {
	C.Sample_Driver_Enabled = 0
	processors.activate(false)
	if s == nil {
		return
	}
	if err := s.Close(); err != nil {
		logger.Warn("[SFX] AilClose", "error", err)
	}
}
