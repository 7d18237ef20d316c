// Package builtin holds the sounds and scripts that ailtest carries, so that it needs no game data.
package builtin

//go:generate go run ./synth sounds

import (
	"embed"
	"path"
	"strings"
)

//go:embed sounds scripts
var files embed.FS

// A Folder is a set of embedded files. A file is named without its extension, in any letter case.
type Folder string

// The folders.
const (
	Sounds  Folder = "sounds"
	Scripts Folder = "scripts"
)

// Names lists the folder.
func (f Folder) Names() (names []string) {
	entries, _ := files.ReadDir(string(f))
	for _, entry := range entries {
		names = append(names, stem(entry.Name()))
	}
	return names
}

// Read returns a file's content, or nil if there is no such file.
func (f Folder) Read(name string) []byte {
	entries, _ := files.ReadDir(string(f))
	for _, entry := range entries {
		if strings.EqualFold(stem(entry.Name()), name) {
			data, _ := files.ReadFile(path.Join(string(f), entry.Name()))
			return data
		}
	}
	return nil
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
