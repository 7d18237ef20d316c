package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goail/goail/internal/need"
)

const (
	mit    = "Copyright 2020 The Authors\nPermission is hereby granted, free of\ncharge, to deal in the Software without restriction"
	apache = "Apache License\nVersion 2.0"
)

// The programs of these tests are the same on every platform.
func init() { platforms = platforms[:1] }

// modulesOf returns the modules of a program that imports example.com/dependency/used, which has the given files.
func modulesOf(t *testing.T, files map[string]string) map[string]*module {
	t.Helper()
	need.Program(t, "go")
	tree := fstest.MapFS{
		"go.mod":                  {Data: []byte("module program\ngo 1.26\nrequire example.com/dependency v1.2.3\nreplace example.com/dependency => ./dependency")},
		"main.go":                 {Data: []byte(`package main; import _ "example.com/dependency/used"`)},
		"dependency/go.mod":       {Data: []byte("module example.com/dependency")},
		"dependency/used/used.go": {Data: []byte("package used")},
	}
	for name, text := range files {
		tree["dependency/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
	modules, err := linkedModules(".", "")
	if err != nil {
		t.Fatal(err)
	}
	return modules
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		files   map[string]string
		refusal string
	}{
		"MIT":                         {map[string]string{"LICENSE": mit}, ""},
		"BSD":                         {map[string]string{"COPYING": goLicence}, ""},
		"Apache in an unused package": {map[string]string{"LICENSE": mit, "unused/LICENSE": apache}, ""},
		"no licence":                  {nil, "no licence file"},
		"unknown":                     {map[string]string{"LICENSE.md": "All rights reserved."}, "unknown"},
		"Apache":                      {map[string]string{"LICENSE": apache}, "Apache-2.0"},
		"Apache after MIT":            {map[string]string{"LICENSE": mit + apache}, "Apache-2.0"},
		"GPL after MIT":               {map[string]string{"LICENSE": mit + "GNU General Public License"}, "unknown"},
		"Apache in a used package":    {map[string]string{"LICENSE": mit, "used/LICENSE-other": apache}, "Apache-2.0"},
		"Apache in a source file": {
			map[string]string{"LICENSE": mit, "used/a.go": "// SPDX-License-Identifier: MIT AND Apache-2.0\npackage used"}, "Apache-2.0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			err := checkLicences(modulesOf(t, c.files))
			if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("got %v, want the refusal %q", err, c.refusal)
			}
		})
	}
}

func TestNoticesHoldEveryText(t *testing.T) {
	text := notices(modulesOf(t, map[string]string{
		"LICENSE":          mit,
		"NOTICE":           "a notice",
		"LICENSES/BSD.txt": "a second licence",
		"used/a.go":        "// SPDX-FileCopyrightText: 2011 The Codec Authors\npackage used",
	}))
	for _, want := range []string{"example.com/dependency", mit, "a notice", "a second licence", "Copyright 2011 The Codec Authors"} {
		if strings.Count(text, want) != 1 {
			t.Errorf("%q is not in the notices exactly once:\n%s", want, text)
		}
	}
}

func TestCopyOfGosLicenceIsCurrent(t *testing.T) {
	need.Program(t, "go")
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"LICENSE", "PATENTS"} {
		text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), name))
		need.Found(t, err)
		if !strings.Contains(goLicence, string(text)) {
			t.Errorf("go-licence.txt lacks the text of Go's %s", name)
		}
	}
}
