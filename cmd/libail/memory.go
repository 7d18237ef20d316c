package main

import "C"

import (
	"sync"
	"unsafe"
)

// A returnedString is the C memory in which a function returns its string. The memory is never freed, so a pointer that
// the host has kept may show a later text, but is always safe to read.
type returnedString struct {
	mu     sync.Mutex // guards memory
	memory []byte
}

// set stores text, in a new and larger block if it does not fit, and returns its address.
func (r *returnedString) set(text string) *C.char {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(text) >= len(r.memory) {
		size := 2*len(text) + 256
		r.memory = unsafe.Slice((*byte)(C.CBytes(make([]byte, size))), size)
	}
	end := copy(r.memory, text)
	r.memory[end] = 0
	return (*C.char)(unsafe.Pointer(&r.memory[0]))
}

// bytesAt returns the host's memory as a slice, which is valid only until the host's call returns.
func bytesAt(data unsafe.Pointer, size int) []byte {
	if data == nil || size <= 0 {
		return nil
	}
	return unsafe.Slice((*byte)(data), size)
}
