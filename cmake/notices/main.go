// Command notices writes the licence notices that libail carries, to cmd/libail/notices. Run it in goail's top folder
// after a change of dependencies:
//
//	go run ./cmake/notices
//
// It fails if the engine's build has a module whose licence is not known to suit the engine's (GPL-2.0-only).
// With -check it writes nothing, and also fails if the notices are out of date.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// goLicence is a copy of Go's LICENSE and PATENTS, because many packagers of Go move these files out of GOROOT.
//
//go:embed go-licence.txt
var goLicence string

const heading = "This program plays sound with goail, which may include the following software.\n"

var check = flag.Bool("check", false, "fail if the notices are out of date, and write nothing")

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}

// run updates the notices of the modules in the engine's build, and those of the modules that only other builds have.
func run() error {
	engine, engineErr := linkedModules("./cmd/libail", "ail_sdl_linked", "ail_pulse", "ail_null")
	others, othersErr := linkedModules("./cmd/libail", "", "ail_sdl")
	if err := errors.Join(engineErr, othersErr, checkLicences(engine)); err != nil {
		return err
	}
	maps.DeleteFunc(others, func(path string, _ *module) bool { return engine[path] != nil })
	engine["Go's runtime and standard library"] = &module{notices: []string{goLicence}}
	return errors.Join(
		update("cmd/libail/notices/common.txt", heading+notices(engine)),
		update("cmd/libail/notices/apache.txt", notices(others)),
	)
}

func update(path, text string) error {
	if !*check {
		return os.WriteFile(path, []byte(text), 0o644)
	}
	if old, err := os.ReadFile(path); err != nil || string(old) != text {
		return fmt.Errorf("%s is out of date: run go run ./cmake/notices", path)
	}
	return nil
}

// notices returns a section of text for each module.
func notices(modules map[string]*module) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		fmt.Fprintf(&text, "\n%s\n%s\n", name, strings.Repeat("=", len(name)))
		for _, part := range modules[name].notices {
			fmt.Fprintf(&text, "\n%s\n", strings.Trim(part, "\r\n"))
		}
	}
	return text.String()
}

// checkLicences returns an error that names each module whose licence may not be combined with GPL-2.0-only code.
func checkLicences(modules map[string]*module) error {
	var errs []error
	for name, m := range modules {
		if len(m.licences) == 0 {
			errs = append(errs, fmt.Errorf("%s has no licence file", name))
		}
		for _, licence := range m.licences {
			if !suitsEngine[licence] {
				errs = append(errs, fmt.Errorf("%s has a licence that the engine may not link: %s", name, licence))
			}
		}
	}
	return errors.Join(errs...)
}
