// Command notices writes the licence notices that must be shipped with a build of libail. Run it in goail's top folder:
//
//	go run ./cmake/notices -tags ail_sdl_linked -platform windows/amd64 -o goail-NOTICES.txt
//
// With -check, it fails if a module in that build has a licence that is not known to suit the engine's (GPL-2.0-only).
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// goLicence is a copy of Go's LICENSE and PATENTS, because many packagers of Go move these files out of GOROOT.
//
//go:embed go-licence.txt
var goLicence string

func main() {
	tags := flag.String("tags", "", "the build tags of libail")
	platform := flag.String("platform", runtime.GOOS+"/"+runtime.GOARCH, "the GOOS/GOARCH that libail is built for")
	output := flag.String("o", "", "the file to write the notices to")
	check := flag.Bool("check", false, "fail if a licence does not suit the engine")
	flag.Parse()

	modules, err := linkedModules("./cmd/libail", *tags, *platform)
	if err == nil && *check {
		err = checkLicences(modules)
	}
	if err == nil && *output != "" {
		err = os.WriteFile(*output, []byte(notices(modules)), 0o644)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "notices for %s: %v\n", *platform, err)
		os.Exit(1)
	}
}

// notices returns the text that a distributor ships.
func notices(modules []*module) string {
	var text strings.Builder
	text.WriteString("This program plays sound with goail, which includes the following software.\n")
	section := func(title string, parts ...string) {
		fmt.Fprintf(&text, "\n%s\n%s\n", title, strings.Repeat("=", len(title)))
		for _, part := range parts {
			fmt.Fprintf(&text, "\n%s\n", strings.Trim(part, "\r\n"))
		}
	}
	section("Go's runtime and standard library", goLicence)
	for _, m := range modules {
		section(m.name, append(m.copyrights, m.texts...)...)
	}
	return text.String()
}

// checkLicences returns an error that names each module whose licence may not be combined with GPL-2.0-only code.
func checkLicences(modules []*module) error {
	var errs []error
	for _, m := range modules {
		if len(m.licences) == 0 {
			errs = append(errs, fmt.Errorf("%s has no licence file", m.name))
		}
		for _, licence := range m.licences {
			if !suitsEngine[licence] {
				errs = append(errs, fmt.Errorf("%s has a licence that the engine may not link: %s", m.name, licence))
			}
		}
	}
	return errors.Join(errs...)
}
