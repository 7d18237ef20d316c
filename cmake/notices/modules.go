package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var platforms = strings.Fields(`linux/amd64 linux/386 linux/arm64 linux/arm
	windows/amd64 windows/386 windows/arm64 darwin/amd64 darwin/arm64`)

// A module is a dependency that has code in the build.
type module struct {
	licences []string // the SPDX names of the licences in its licence files and its source files
	notices  []string // the contents of its licence and notice files, and the copyright lines of its source files
}

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying)`)
	noticeFile  = regexp.MustCompile(`(?i)^(notice|patents)(\.txt|\.md)?$`)
	sourceFile  = regexp.MustCompile(`\.(go|c|h|s)$`)

	// Source files state their own licence and copyright in these tags. See https://reuse.software.
	licenceTag   = regexp.MustCompile(`SPDX-License-Identifier:([\w .+()-]+)`)
	copyrightTag = regexp.MustCompile(`SPDX-FileCopyrightText: *([^\r\n]+)`)
)

// linkedModules returns, by path, the modules other than the main one that a package is built from on any platform
// with any of the build tags.
func linkedModules(target string, tags ...string) (map[string]*module, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}"
	var packages []string
	for _, platform := range platforms {
		for _, tag := range tags {
			list := exec.Command("go", "list", "-deps", "-f", format, "-buildvcs=false", "-tags="+tag, target)
			system, architecture, _ := strings.Cut(platform, "/")
			list.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+system, "GOARCH="+architecture)
			list.Stderr = os.Stderr
			output, err := list.Output()
			if err != nil {
				return nil, fmt.Errorf("go list for %s: %w", platform, err)
			}
			packages = slices.AppendSeq(packages, strings.Lines(string(output)))
		}
	}
	slices.Sort(packages)
	modules := map[string]*module{}
	for _, line := range slices.Compact(packages) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		path, top, folder := fields[0], fields[1], fields[2]
		if modules[path] == nil {
			modules[path] = &module{}
		}
		if err := modules[path].addPackage(top, folder); err != nil {
			return nil, err
		}
	}
	return modules, nil
}

// addPackage reads the source files of the package in a folder, and the licence files from there up to top.
// Every file in a folder named LICENSES is a licence.
func (m *module) addPackage(top, packageFolder string) error {
	for folder := packageFolder; len(folder) >= len(top); folder = filepath.Dir(folder) {
		files := os.DirFS(folder)
		names, _ := fs.Glob(files, "*") // A folder that cannot be listed leaves its module with no licence.
		licences, _ := fs.Glob(files, "LICENSES/*")
		for _, name := range append(names, licences...) {
			text, err := fs.ReadFile(files, name)
			switch {
			case name != "LICENSES" && licenceFile.MatchString(name):
				add(&m.licences, identify(string(text)))
				add(&m.notices, string(text))
			case noticeFile.MatchString(name):
				add(&m.notices, string(text))
			case folder == packageFolder && sourceFile.MatchString(name) && !strings.HasSuffix(name, "_test.go"):
				m.addSource(string(text))
			default:
				continue
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *module) addSource(source string) {
	for _, match := range copyrightTag.FindAllStringSubmatch(source, -1) {
		add(&m.notices, "Copyright "+match[1])
	}
	for _, match := range licenceTag.FindAllStringSubmatch(source, -1) {
		for licence := range strings.SplitSeq(strings.TrimSpace(match[1]), " AND ") {
			add(&m.licences, licence)
		}
	}
	if strings.Contains(source, "Licensed under the Apache License") {
		add(&m.licences, "Apache-2.0")
	}
}

// add appends an item to a list, unless the list has it already.
func add(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
