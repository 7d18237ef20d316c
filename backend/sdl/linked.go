//go:build ail_sdl_linked

package sdl

/*
#include <stdint.h>

extern const uintptr_t *goail_sdl_functions;
uintptr_t goail_sdl_call(uintptr_t address, const uintptr_t *arguments);
void goailOnDemand(uintptr_t id, uintptr_t handle, int size, int total);
void goailOnDestroy(uintptr_t id, uintptr_t value);
*/
import "C"

import (
	"errors"
	"reflect"
	"runtime"
	"unsafe"
)

// This file calls the SDL3 that the host program links, through the addresses that glue/functions.c hands over.
// It takes the place of dynamic.go in the engine's build, whose licence (GPL-2.0-only) cannot take purego's (Apache-2.0).

func load() (*library, error) {
	if C.goail_sdl_functions == nil {
		return nil, errors.New("this program does not link SDL3")
	}
	addresses := unsafe.Slice(C.goail_sdl_functions, reflect.TypeFor[library]().NumField())
	return newLibrary(func(index int, _ string) (uintptr, error) { return uintptr(addresses[index]), nil })
}

// bind sets the function variable that pointer points to, so that it calls the C function at address.
func bind(pointer any, address uintptr) {
	function := reflect.ValueOf(pointer).Elem()
	function.Set(reflect.MakeFunc(function.Type(), func(values []reflect.Value) []reflect.Value {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		var arguments [maxArguments]uintptr
		for i, value := range values {
			arguments[i] = toC(value, &pinner)
		}
		result := call(address, &arguments)
		if function.Type().NumOut() == 0 {
			return nil
		}
		return []reflect.Value{fromC(result, function.Type().Out(0))}
	}))
}

// toC returns an argument as one machine word. Memory that the word points to is pinned.
func toC(value reflect.Value, pinner *runtime.Pinner) uintptr {
	switch value.Kind() {
	case reflect.String:
		return toC(reflect.ValueOf(&append([]byte(value.String()), 0)[0]), pinner)
	case reflect.Pointer, reflect.UnsafePointer:
		pinner.Pin(value.UnsafePointer())
		return value.Pointer()
	case reflect.Bool:
		if value.Bool() {
			return 1
		}
		return 0
	default:
		return uintptr(value.Convert(reflect.TypeFor[uintptr]()).Uint())
	}
}

// fromC converts the machine word that a function returned. Beyond the width of the result, the word holds garbage.
func fromC(word uintptr, to reflect.Type) reflect.Value {
	if to.Kind() == reflect.String {
		return reflect.ValueOf(C.GoString(*(**C.char)(unsafe.Pointer(&word))))
	}
	// Every architecture that goail is linked on is little-endian, so the result is in the word's first bytes.
	return reflect.NewAt(to, unsafe.Pointer(&word)).Elem()
}

// call calls the C function at address without allocating. The function ignores any arguments beyond its own.
func call(address uintptr, arguments *[maxArguments]uintptr) uintptr {
	return uintptr(C.goail_sdl_call(C.uintptr_t(address), (*C.uintptr_t)(unsafe.Pointer(arguments))))
}

// callbacks returns C pointers to onDemand and onDestroy.
func callbacks() (demand, destroy uintptr) {
	return uintptr(C.goailOnDemand), uintptr(C.goailOnDestroy)
}

//export goailOnDemand
func goailOnDemand(id, handle C.uintptr_t, size, _ C.int) {
	onDemand(uintptr(id), uintptr(handle), int32(size))
}

//export goailOnDestroy
func goailOnDestroy(id, _ C.uintptr_t) { onDestroy(uintptr(id)) }

// quietALSA does nothing, because silencing ALSA needs purego.
func quietALSA() (restore func()) { return func() {} }
