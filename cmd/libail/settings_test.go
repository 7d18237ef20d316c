package main

import (
	"strings"
	"testing"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/mixer"
)

// settings is the result of readSettings, in a form that can be compared.
type settings struct {
	null      bool
	resampler mixer.Resampler
	latency   time.Duration
	logAll    bool
	record    string
}

func settingsOf(environment map[string]string) (s settings, logged []string) {
	logger := ail.NewLineLogger(func(line string) { logged = append(logged, line) })
	config, logAll := readSettings(func(name string) string { return environment[name] }, logger, func(string, bool) error { return nil })
	return settings{config.Backend == null.Driver{}, config.Resampler, max(config.Latency, 0), logAll, config.Record}, logged
}

func TestSettings(t *testing.T) {
	builtIn := backend.Default().Name()
	for setting, want := range map[string]settings{
		"AIL_BACKEND=":               {},
		"AIL_BACKEND=null":           {null: true},
		"AIL_BACKEND= NULL\r":        {null: true},
		"AIL_BACKEND=" + builtIn:     {null: builtIn == "null"},
		"AIL_RESAMPLER=Linear":       {resampler: mixer.Linear},
		"AIL_RESAMPLER=bandlimited":  {resampler: mixer.BandLimited},
		"AIL_RESAMPLER=band-limited": {resampler: mixer.BandLimited},
		"AIL_LATENCY_MS=0":           {},
		"AIL_LATENCY_MS=5":           {latency: 5 * time.Millisecond},
		"AIL_LATENCY_MS=7.5":         {latency: 7500 * time.Microsecond},
		"AIL_LATENCY_MS=20ms":        {latency: 20 * time.Millisecond},
		"AIL_RECORD=My Bugs/Rain\r":  {record: "My Bugs/Rain"},
		"AIL_LOG=0":                  {},
		"AIL_LOG=1 ":                 {logAll: true},
		"AIL_LOG=true":               {logAll: true},
	} {
		name, value, _ := strings.Cut(setting, "=")
		if got, logged := settingsOf(map[string]string{name: value}); got != want || len(logged) > 0 {
			t.Errorf("%q gives %+v and logs %q, want %+v and no line", setting, got, logged, want)
		}
	}
}

func TestBadSettingIsReportedAndIgnored(t *testing.T) {
	for _, setting := range []string{
		"AIL_BACKEND=alsa", "AIL_RESAMPLER=cubic", "AIL_LOG=loud", "AIL_LOG_TIME=utc",
		"AIL_LOG=%s%n",
		"AIL_LATENCY_MS=soon", "AIL_LATENCY_MS=-5", "AIL_LATENCY_MS=2s", "AIL_LATENCY_MS=99999999999999999999",
	} {
		name, value, _ := strings.Cut(setting, "=")
		got, logged := settingsOf(map[string]string{name: value})
		if got != (settings{}) || len(logged) != 1 || !strings.Contains(logged[0], setting) {
			t.Errorf("%q gives %+v and logs %q, want the defaults and one line that names it", setting, got, logged)
		}
	}
}

func TestBadSettingLeavesTheOthersInEffect(t *testing.T) {
	got, _ := settingsOf(map[string]string{"AIL_BACKEND": "alsa", "AIL_RESAMPLER": "linear", "AIL_LATENCY_MS": "5", "AIL_LOG": "1"})
	if want := (settings{false, mixer.Linear, 5 * time.Millisecond, true, ""}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
