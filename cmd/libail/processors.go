package main

import "runtime"

// minProcessors is the least that GOMAXPROCS may be. The engine waits for fades and samples by calling in a tight loop,
// which keeps one of Go's processors. If that were the only one, rendering would wait for up to 20 ms.
const minProcessors = 2

func init() {
	if runtime.GOMAXPROCS(0) < minProcessors {
		runtime.GOMAXPROCS(minProcessors)
	}
}
