package main

import (
	_ "embed"
	"os"
	"path/filepath"
)

const noticesName = "goail-NOTICES.txt"

// notices holds the licence notices that must go with every copy of the library. cmake/check-licences
// checks that they name each module in it.
//
//go:embed notices/common.txt
var notices string

// writeNotices writes the notices to a folder, unless they are there already.
func writeNotices(folder string) error {
	path := filepath.Join(folder, noticesName)
	if old, _ := readSmallFile(path); old == notices {
		return nil
	}
	return os.WriteFile(path, []byte(notices), 0o666)
}
