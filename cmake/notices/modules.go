package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A module is a dependency that has code in the build.
type module struct {
	name       string   // its path
	licences   []string // the SPDX names of the licences in its licence files and its source files
	copyrights []string // the copyright lines of its source files
	texts      []string // the contents of its licence and notice files
}

// A goPackage is the part of the output of "go list -json" that is needed here.
type goPackage struct {
	Dir                                       string
	GoFiles, CgoFiles, CFiles, HFiles, SFiles []string
	Module                                    *struct {
		Path, Dir string
		Main      bool
	}
}

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying)`)
	noticeFile  = regexp.MustCompile(`(?i)^(notice|patents)(\.txt|\.md)?$`)

	// Source files state their own licence and copyright in these tags. See https://reuse.software.
	licenceTag   = regexp.MustCompile(`SPDX-License-Identifier:([\w .+()-]+)`)
	copyrightTag = regexp.MustCompile(`SPDX-FileCopyrightText: *([^\r\n]+)`)
)

// linkedModules returns the modules, other than the main one, that a package is built from on any of the platforms
// with any of the build tags. They are sorted by name.
func linkedModules(target string, platforms []string, tags ...string) ([]*module, error) {
	modules := map[string]*module{}
	for _, platform := range platforms {
		for _, tag := range tags {
			if err := addModules(modules, target, platform, tag); err != nil {
				return nil, fmt.Errorf("go list for %s: %w", platform, err)
			}
		}
	}
	return slices.SortedFunc(maps.Values(modules), func(a, b *module) int { return strings.Compare(a.name, b.name) }), nil
}

// addModules adds the packages of one build to modules.
func addModules(modules map[string]*module, target, platform, tag string) error {
	system, architecture, _ := strings.Cut(platform, "/")
	list := exec.Command("go", "list", "-deps", "-json", "-buildvcs=false", "-tags="+tag, target)
	list.Env = append(os.Environ(), "CGO_ENABLED=1", "GOOS="+system, "GOARCH="+architecture)
	list.Stderr = os.Stderr
	output, err := list.Output()
	for decoder := json.NewDecoder(bytes.NewReader(output)); err == nil && decoder.More(); {
		var p goPackage
		if err = decoder.Decode(&p); err == nil && p.Module != nil && !p.Module.Main {
			if modules[p.Module.Path] == nil {
				modules[p.Module.Path] = &module{name: p.Module.Path}
			}
			err = modules[p.Module.Path].addPackage(p)
		}
	}
	return err
}

// addPackage reads the package's source files, and the licence files from its folder up to the top of its module.
func (m *module) addPackage(p goPackage) error {
	for folder := p.Dir; len(folder) >= len(p.Module.Dir); folder = filepath.Dir(folder) {
		if err := m.addLicenceFiles(folder); err != nil {
			return err
		}
	}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.CFiles, p.HFiles, p.SFiles) {
		source, err := os.ReadFile(filepath.Join(p.Dir, name))
		if err != nil {
			return err
		}
		for _, match := range copyrightTag.FindAllSubmatch(source, -1) {
			add(&m.copyrights, "Copyright "+string(match[1]))
		}
		for _, match := range licenceTag.FindAllSubmatch(source, -1) {
			for licence := range strings.SplitSeq(strings.TrimSpace(string(match[1])), " AND ") {
				add(&m.licences, licence)
			}
		}
		if bytes.Contains(source, []byte("Licensed under the Apache License")) {
			add(&m.licences, "Apache-2.0")
		}
	}
	return nil
}

// addLicenceFiles reads the licence and notice files in a folder. Every file in a folder named LICENSES is a licence.
func (m *module) addLicenceFiles(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		isLicence := licenceFile.MatchString(entry.Name()) || filepath.Base(folder) == "LICENSES"
		switch {
		case entry.IsDir() && entry.Name() == "LICENSES":
			if err := m.addLicenceFiles(path); err != nil {
				return err
			}
		case !entry.IsDir() && (isLicence || noticeFile.MatchString(entry.Name())):
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			add(&m.texts, string(text))
			if isLicence {
				add(&m.licences, identify(string(text)))
			}
		}
	}
	return nil
}

// add appends an item to a list, unless the list has it already.
func add(list *[]string, item string) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
