package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/mixer"
)

// recordingName is the folder that a recording goes to when it is merely switched on.
const recordingName = "goail-recording"

// settings holds what the player has chosen.
type settings struct {
	ail.Config
	logFile string
	logTime bool

	base                    string // Relative folders start here. "" is the working directory.
	usualPacks, usualRecord string // These are the folders that the value "on" stands for.
}

// An option is one thing that can be set, by a variable and, if it has a key, in goail.cfg.
// Keys and their values are a stored format: every later release must read them.
type option struct {
	key, variable string
	preset, help  string                               // The default value, and its explanation in a new goail.cfg.
	set           func(s *settings, text string) error // It changes nothing if it fails.
}

var options = []option{
	{
		"Device", "AIL_DEVICE", "", "The sound device, named as in the system's own settings. Empty for the default one.",
		func(s *settings, text string) error { s.Device = text; return nil },
	},
	{
		"Latency", "AIL_LATENCY_MS", "", "The delay in milliseconds. Try 60 if the sound crackles. Empty to let goail choose.",
		(*settings).setLatency,
	},
	{
		"Resampler", "AIL_RESAMPLER", "band-limited", "band-limited for a clean sound, or linear for the engine's own brighter one.",
		(*settings).setResampler,
	},
	{
		"Mono", "AIL_MONO", "off", "on to hear everything on both sides, as with one earphone, or off.",
		func(s *settings, text string) error { return setSwitch(&s.Mono, text) },
	},
	{
		"SoundPacks", "AIL_SOUNDPACKS", "on", "on for the packs in the game's folder soundpacks, off, or another folder of packs.",
		(*settings).setSoundPacks,
	},
	{
		"Log", "AIL_LOG", "off", "on to write every sound command to the game's log, or off for faults only.",
		func(s *settings, text string) error { return setSwitch(&s.Log, text) },
	},
	{
		"Record", "AIL_RECORD", "off", "on to record for a bug report in " + recordingName + " beside this file, another folder, or off.",
		func(s *settings, text string) error { s.Record = s.folder(text, s.usualRecord); return nil },
	},
	{variable: "AIL_BACKEND", set: (*settings).setBackend},
	{variable: "AIL_LOG_FILE", set: func(s *settings, text string) error { s.logFile = text; return nil }},
	{variable: "AIL_LOG_TIME", set: func(s *settings, text string) error { return setSwitch(&s.logTime, text) }},
}

// A problem is a setting that was ignored.
type problem struct {
	where, text string // A variable and its value, or a file and its line.
	err         error
}

// newSettings returns the defaults for a game with these folders. Either is "" if it is unknown.
func newSettings(gameFolder, settingsFolder string) settings {
	s := settings{usualRecord: filepath.Join(settingsFolder, recordingName)}
	if gameFolder != "" {
		s.usualPacks = filepath.Join(gameFolder, "soundpacks")
	}
	s.GameDir, s.SoundPacks = gameFolder, s.usualPacks
	return s
}

// readVariables applies the variables that are not empty.
func (s *settings) readVariables(getenv func(string) string) (problems []problem) {
	s.base = ""
	for _, o := range options {
		if text := unquote(getenv(o.variable)); text != "" {
			if err := o.set(s, text); err != nil {
				problems = append(problems, problem{o.variable, text, err})
			}
		}
	}
	return problems
}

// unquote trims a value, and removes the quotes that Windows puts around a copied path and keeps in a variable.
func unquote(text string) string { return strings.Trim(strings.TrimSpace(text), `"`) }

func setSwitch(on *bool, text string) error {
	switch strings.ToLower(text) {
	case "on", "1", "true", "yes":
		*on = true
	case "off", "0", "false", "no":
		*on = false
	default:
		return errors.New("want on or off")
	}
	return nil
}

// folder returns the folder that a value names: "" for off, and usual for on.
func (s *settings) folder(text, usual string) string {
	var on bool
	isPath := setSwitch(&on, text) != nil
	switch {
	case isPath && filepath.IsAbs(text):
		return text
	case isPath:
		return filepath.Join(s.base, text)
	case on:
		return usual
	}
	return ""
}

func (s *settings) setSoundPacks(text string) error {
	folder := s.folder(text, s.usualPacks)
	if folder != "" && folder != s.usualPacks { // Most players have no packs, but one who names a folder expects some.
		if _, err := os.Stat(folder); err != nil {
			return err
		}
	}
	s.SoundPacks = folder
	return nil
}

func (s *settings) setLatency(text string) error {
	number := strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "ms"))
	latency, err := time.ParseDuration(cmp.Or(number, "0") + "ms")
	if err != nil || latency < 0 {
		return errors.New("want a number of milliseconds")
	}
	s.Latency = latency
	return nil
}

func (s *settings) setResampler(text string) error {
	switch strings.ToLower(text) {
	case "linear":
		s.Resampler = mixer.Linear
	case "band-limited", "bandlimited":
		s.Resampler = mixer.BandLimited
	default:
		return errors.New("want band-limited or linear")
	}
	return nil
}

func (s *settings) setBackend(text string) (err error) {
	s.Backend, err = backend.Named(text) // Only a variable sets this, so a failure has no earlier choice to keep.
	return err
}
