// Package builtin holds the sounds and scripts that ailtest carries, so that it needs no game data.
package builtin

//go:generate go run ./synth sounds

import (
	"embed"
	"strings"

	"github.com/goail/goail/internal/files"
)

//go:embed sounds scripts
var embedded embed.FS

// A Folder is a set of embedded files. A file is named without its extension, in any letter case.
type Folder string

// The folders.
const (
	Sounds  Folder = "sounds"
	Scripts Folder = "scripts"
)

// Names lists the folder.
func (f Folder) Names() (names []string) {
	entries, _ := embedded.ReadDir(string(f))
	for _, entry := range entries {
		names = append(names, files.Stem(entry.Name()))
	}
	return names
}

// Read returns a file's content, or nil if there is no such file.
func (f Folder) Read(name string) (data []byte) {
	entries, _ := embedded.ReadDir(string(f))
	for _, entry := range entries {
		if strings.EqualFold(files.Stem(entry.Name()), name) {
			data, _ = embedded.ReadFile(string(f) + "/" + entry.Name())
		}
	}
	return data
}
