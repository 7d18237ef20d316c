package main

// #include <stdlib.h>
import "C"

import (
	"sync"
	"unsafe"
)

// goPath returns a path from the host as Go's file functions take it. A null pointer gives "".
func goPath(path *C.char) string { return decodePath(C.GoString(path)) }

// getenv asks C, because Go keeps the environment that the process started with. The value may be a path.
func getenv(name string) string {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return goPath(C.getenv(text))
}

// hostSpellings maps each name of music that goPath has changed to the bytes that the host passed. The engine compares
// StreamName with those bytes, and converting back would not always give them: some code pages spell a letter in two ways.
var hostSpellings sync.Map

// musicName is goPath for a name that hostSpelling will be asked for.
func musicName(name *C.char) string {
	spelling := C.GoString(name)
	path := decodePath(spelling)
	if path != spelling {
		hostSpellings.Store(path, spelling)
	}
	return path
}

// hostSpelling returns the bytes from which musicName made a path.
func hostSpelling(path string) string {
	if spelling, ok := hostSpellings.Load(path); ok {
		return spelling.(string)
	}
	return path
}
