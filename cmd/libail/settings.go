package main

import (
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/backend"
	"github.com/goail/goail/backend/null"
	"github.com/goail/goail/mixer"
)

// readSettings reads the environment, and passes the settings for the log to configureLog.
// A value that is not valid is reported, and the default is used.
func readSettings(
	getenv func(string) string, logger *slog.Logger, configureLog func(path string, withTime bool) error,
) (config ail.Config, logAll bool) {
	config.Logger = logger
	readPath := func(name string) string { return strings.TrimSpace(getenv(name)) }
	read := func(name, want string, use func(value string) (ok bool)) {
		if value := strings.TrimSpace(getenv(name)); value != "" && !use(strings.ToLower(value)) {
			logger.Warn("[SFX] setting ignored", name, value, "want", want)
		}
	}
	readSwitch := func(name string) (on bool) {
		read(name, "1 or 0", func(value string) bool {
			var err error
			on, err = strconv.ParseBool(value)
			return err == nil
		})
		return on
	}

	// The log's own settings come first, so that they apply to the reports about the others.
	if err := configureLog(readPath("AIL_LOG_FILE"), readSwitch("AIL_LOG_TIME")); err != nil {
		logger.Warn("[SFX] setting ignored", "AIL_LOG_FILE", readPath("AIL_LOG_FILE"), "error", err)
	}
	config.Record = readPath("AIL_RECORD")
	builtIn := backend.Default().Name()
	read("AIL_BACKEND", "null or "+builtIn, func(value string) bool {
		if value == "null" {
			config.Backend = null.Driver{}
		}
		return value == "null" || value == builtIn
	})
	read("AIL_RESAMPLER", "linear or band-limited", func(value string) bool {
		if value == "linear" {
			config.Resampler = mixer.Linear
		}
		return value == "linear" || value == "band-limited" || value == "bandlimited"
	})
	read("AIL_LATENCY_MS", "a number of milliseconds", func(value string) bool {
		latency, err := time.ParseDuration(strings.TrimSuffix(value, "ms") + "ms")
		config.Latency = latency
		return err == nil && latency >= 0
	})
	return config, readSwitch("AIL_LOG")
}
