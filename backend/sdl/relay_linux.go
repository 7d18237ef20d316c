//go:build cgo

package sdl

/*
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

// A request asks for a number of bytes of one stream's sound. The reply is the number of bytes that were rendered.
typedef struct { uintptr_t stream; int32_t bytes; } request;

// SDL has a thread for each device. This lock lets one at a time use the pipes and the chunk.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int requestFD, replyFD;
static const float *chunk;
static bool (*putStreamData)(void *handle, const void *data, int bytes);

// relayDemand is an SDL_AudioStreamCallback. It does what onDemand does, but has the goroutine render each chunk.
static void relayDemand(uintptr_t id, void *handle, int32_t needed, int32_t total) {
	pthread_mutex_lock(&lock);
	for (int32_t rendered = 0; needed > 0; needed -= rendered) {
		if (write(requestFD, &(request){id, needed}, sizeof(request)) < 0) break;
		ssize_t received;
		do received = read(replyFD, &rendered, sizeof rendered);
		while (received < 0 && errno == EINTR);
		if (received <= 0 || rendered == 0) break;
		putStreamData(handle, chunk, rendered);
	}
	pthread_mutex_unlock(&lock);
}

// connectRelay sets the variables above, and returns the address of relayDemand.
static uintptr_t connectRelay(int requestPipe, int replyPipe, float *samples, uintptr_t put) {
	requestFD = requestPipe;
	replyFD = replyPipe;
	chunk = samples;
	putStreamData = (bool (*)(void *, const void *, int))put;
	return (uintptr_t)relayDemand;
}
*/
import "C"

import (
	"os"
	"syscall"
	"unsafe"
)

// This file passes SDL's requests for sound to a goroutine, so that SDL's audio thread never enters Go.
//
// A thread that returns from Go to C keeps its processor (the runtime's P) for 10 ms. During that time the runtime's
// monitor thread polls about sixty times, which takes more CPU time than all of the sound does. A goroutine that waits
// on a pipe, and makes only raw system calls, leaves the monitor asleep.

// relay serves all streams. It is never stopped, because during the host's SDL_Quit the driver cannot tell when
// SDL's thread has called relayDemand for the last time.
var relay struct {
	callback uintptr // This is 0 until the relay has started. The lock of shared guards it.
	chunk    chunk   // The goroutine renders into this, and SDL's thread copies it out.
}

// demandCallback returns the SDL_AudioStreamCallback for all streams. The caller holds the lock of shared.
func demandCallback(sdl *library) (uintptr, error) {
	if relay.callback != 0 {
		return relay.callback, nil
	}
	const readEnd, writeEnd = 0, 1
	var requests, replies [2]int
	if err := syscall.Pipe2(requests[:], syscall.O_CLOEXEC|syscall.O_NONBLOCK); err != nil {
		return 0, os.NewSyscallError("pipe2", err)
	}
	if err := syscall.Pipe2(replies[:], syscall.O_CLOEXEC); err != nil {
		_, _ = syscall.Close(requests[readEnd]), syscall.Close(requests[writeEnd])
		return 0, os.NewSyscallError("pipe2", err)
	}
	go serveRequests(os.NewFile(uintptr(requests[readEnd]), "requests"), uintptr(replies[writeEnd]))
	relay.callback = uintptr(C.connectRelay(C.int(requests[writeEnd]), C.int(replies[readEnd]),
		(*C.float)(&relay.chunk[0]), C.uintptr_t(sdl.putStreamData)))
	return relay.callback, nil
}

// serveRequests renders a chunk for each request, for ever. SDL's thread waits for each reply before it sends the next
// request, so neither pipe ever holds more than one message, and no write blocks.
func serveRequests(requests *os.File, replies uintptr) {
	pipe, _ := requests.SyscallConn() // This fails only for a nil file.
	_ = pipe.Read(func(fd uintptr) (done bool) {
		var request C.request
		_, _, errno := syscall.RawSyscall(syscall.SYS_READ, fd, uintptr(unsafe.Pointer(&request)), unsafe.Sizeof(request))
		if errno == 0 {
			var rendered int32
			if s := streamByID(uintptr(request.stream)); s != nil {
				rendered = s.render(&relay.chunk, int32(request.bytes))
			}
			_, _, _ = syscall.RawSyscall(syscall.SYS_WRITE, replies, uintptr(unsafe.Pointer(&rendered)), unsafe.Sizeof(rendered))
		}
		return false // Read calls this function again when the pipe holds the next request.
	})
}
