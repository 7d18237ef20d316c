package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/mixer"
)

// environment returns a getenv that has only the given NAME=VALUE pairs.
func environment(pairs ...string) func(string) string {
	return func(name string) string {
		for _, pair := range pairs {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

func sameConfig(t *testing.T, what string, got, want ail.Config, problems []problem) {
	t.Helper()
	if !reflect.DeepEqual(got, want) || len(problems) > 0 {
		t.Errorf("%q gives %+v and the problems %v, want %+v and none", what, got, problems, want)
	}
}

func TestVariables(t *testing.T) {
	for variable, want := range map[string]ail.Config{
		"AIL_BACKEND=":               {},
		"AIL_BACKEND= NULL\r":        {Backend: null.Driver{}},
		"AIL_DEVICE=USB Audio #2":    {Device: "USB Audio #2"},
		"AIL_RESAMPLER=Linear":       {Resampler: mixer.Linear},
		"AIL_RESAMPLER=bandlimited":  {},
		"AIL_RESAMPLER=band-limited": {},
		"AIL_LATENCY_MS=0":           {},
		"AIL_LATENCY_MS=7.5":         {Latency: 7500 * time.Microsecond},
		"AIL_LATENCY_MS=20ms":        {Latency: 20 * time.Millisecond},
		"AIL_LATENCY_MS=20 MS":       {Latency: 20 * time.Millisecond},
		"AIL_MONO=On":                {Mono: true},
		"AIL_SOUNDPACKS=0":           {},
		"AIL_SOUNDPACKS=testdata":    {SoundPacks: "testdata"},
		"AIL_RECORD=My Bugs\r":       {Record: "My Bugs"},
		`AIL_RECORD="My Bugs"`:       {Record: "My Bugs"},
		"AIL_RECORD=on":              {Record: recordingName},
		"AIL_LOG=0":                  {},
		"AIL_LOG=1 ":                 {Log: true},
		"AIL_LOG=true":               {Log: true},
	} {
		s := newSettings("", "")
		problems := s.readVariables(environment(variable))
		sameConfig(t, variable, s.Config, want, problems)
	}
}

func TestBadVariableIsReportedAndIgnored(t *testing.T) {
	for _, variable := range []string{
		"AIL_BACKEND=alsa", "AIL_RESAMPLER=cubic", "AIL_LOG=loud", "AIL_LOG_TIME=utc", "AIL_SOUNDPACKS=no such folder",
		"AIL_LATENCY_MS=soon", "AIL_LATENCY_MS=-5", "AIL_LATENCY_MS=2s", "AIL_LATENCY_MS=99999999999999999999",
	} {
		var s settings
		problems := s.readVariables(environment(variable, "AIL_MONO=1"))
		sameConfig(t, variable, s.Config, ail.Config{Mono: true}, nil)
		if len(problems) != 1 || problems[0].where+"="+problems[0].text != variable {
			t.Errorf("%q gives the problems %v, want one that names it", variable, problems)
		}
	}
}

// load returns the settings of a game whose folder has the given goail.cfg.
func load(t *testing.T, folder, text string) (settings, []problem) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(folder, settingsName), []byte(text), 0o600))
	s := newSettings("", folder)
	problems := s.loadFile(folder)
	return s, problems
}

// Every release must read this file in the same way.
func TestStoredFileInEveryEncoding(t *testing.T) {
	const text = "; mine\nDevice: Café = A: 2 #1\n\nlatency = 40\n  RESAMPLER:Linear \n# Log: off\n" +
		"Mono: on\nSoundPacks: My Packs\nLog\t=\tOn\nRecord: on"
	folder := t.TempDir()
	check(t, os.Mkdir(filepath.Join(folder, "My Packs"), 0o700))
	want := ail.Config{
		Device: "Café = A: 2 #1", Latency: 40 * time.Millisecond, Resampler: mixer.Linear, Mono: true, Log: true,
		SoundPacks: filepath.Join(folder, "My Packs"), Record: filepath.Join(folder, recordingName),
	}
	littleEndian, bigEndian := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
	for _, r := range strings.ReplaceAll(text, "\n", "\r\n") {
		littleEndian, bigEndian = append(littleEndian, byte(r), 0), append(bigEndian, 0, byte(r))
	}
	for name, saved := range map[string]string{
		"LF": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"UTF-8 with a mark": "\ufeff" + text, "UTF-16 LE": string(littleEndian), "UTF-16 BE": string(bigEndian),
	} {
		s, problems := load(t, folder, saved)
		sameConfig(t, name, s.Config, want, problems)
	}
}

func TestBadLineIsReportedAndTheRestApplies(t *testing.T) {
	for _, line := range []string{"Latency: soon", "Latency 40", "Volume: 3", ": null", " = null", "SoundPacks: gone", "[Sound]"} {
		s, problems := load(t, t.TempDir(), "Latency: 30\n"+line+"\nMono: on")
		sameConfig(t, line, s.Config, ail.Config{Latency: 30 * time.Millisecond, Mono: true}, nil)
		if len(problems) != 1 || problems[0].where != settingsName || problems[0].text != strings.TrimSpace(line) {
			t.Errorf("%q gives the problems %v, want one that names it", line, problems)
		}
	}
}

func TestVariableWinsAndStartsFromTheWorkingDirectory(t *testing.T) {
	s, _ := load(t, t.TempDir(), "Mono: on\nLog: on\nRecord: here\nLatency: 30")
	s.readVariables(environment("AIL_MONO=0", "AIL_RECORD=there", "AIL_LATENCY_MS=soon"))
	sameConfig(t, "both", s.Config, ail.Config{Log: true, Record: "there", Latency: 30 * time.Millisecond}, nil)
}

func TestNewFileExplainsEveryKeyAndChangesNothing(t *testing.T) {
	game, folder := t.TempDir(), t.TempDir()
	want := ail.Config{GameDir: game, SoundPacks: filepath.Join(game, "soundpacks")}
	s := newSettings(game, folder)
	problems := s.loadFile(folder)
	sameConfig(t, "no file", s.Config, want, problems)

	text, err := readSmallFile(filepath.Join(folder, settingsName))
	check(t, err)
	problems = s.readLines(text)
	sameConfig(t, text, s.Config, want, problems)
	keyLine := regexp.MustCompile(`(?m)^;(\w+:)`)
	if keys := keyLine.FindAllString(text, -1); len(keys) != 7 {
		t.Errorf("the file has the keys %q, want all 7", keys)
	}
	text = keyLine.ReplaceAllString(text, "$1")
	problems = s.readLines(text)
	sameConfig(t, text, s.Config, want, problems)
}

func TestNoticesAreKeptCurrentAndTheFileIsLeftAlone(t *testing.T) {
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, noticesName), []byte("older"), 0o600))
	load(t, folder, "")
	for name, want := range map[string]string{noticesName: notices, settingsName: ""} {
		if got, err := os.ReadFile(filepath.Join(folder, name)); err != nil || string(got) != want {
			t.Errorf("%s has %d bytes (%v), want %d", name, len(got), err, len(want))
		}
	}
	if !strings.Contains(notices, "The Go Authors") || !strings.Contains(newFileText()[:200], noticesName) {
		t.Error("the notices lack Go's, or the first lines of a new file do not name them")
	}
}

func TestFolderThatTakesNoFilesGivesTheDefaults(t *testing.T) {
	var s settings
	problems := s.loadFile(filepath.Join(t.TempDir(), "missing"))
	sameConfig(t, "no folder", s.Config, ail.Config{}, problems)
}

func TestHugeFileIsRefused(t *testing.T) {
	s, problems := load(t, t.TempDir(), strings.Repeat("Mono: on\n", maxSettingsSize))
	if s.Mono || len(problems) != 1 || !strings.Contains(problems[0].text, settingsName) {
		t.Errorf("got Mono %v and the problems %v, want one that names the file", s.Mono, problems)
	}
}

func TestManualListsEveryOption(t *testing.T) {
	for _, o := range options {
		page := "../../docs/players.md"
		if o.key == "" {
			page = "../../docs/linking.md"
		}
		text, err := os.ReadFile(page)
		check(t, err)
		if !regexp.MustCompile(o.key + ".*" + o.variable).Match(text) {
			t.Errorf("%s has no row for %s", page, o.variable)
		}
	}
}

// No text may keep a later line from applying, or be reported as something that it does not hold.
func FuzzSettingsFile(f *testing.F) {
	f.Add(newFileText())
	f.Add("Latency = 7.5ms\r\nRecord: \"a b\"\rMono\nDevice:\xff")
	f.Fuzz(func(t *testing.T, text string) {
		s := newSettings("game", "user")
		for _, p := range s.readLines(text + "\nMono: on") {
			if !strings.Contains(text, p.text) {
				t.Errorf("%q is reported, but is not in the file", p.text)
			}
		}
		if !s.Mono || s.Latency < 0 || s.Backend != nil {
			t.Errorf("got %+v", s.Config)
		}
	})
}

func TestACommentMayFollowAValue(t *testing.T) {
	var s settings
	problems := s.readLines("Mono: on ; one ear\nRecord: off # for now\nLatency: ;\nDevice: \"USB # 2 ; left\" ; mine")
	if problems != nil || !s.Mono || s.Record != "" || s.Device != "USB # 2 ; left" {
		t.Errorf("the settings are %+v, with the problems %v", s.Config, problems)
	}
}
