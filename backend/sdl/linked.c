//go:build ail_sdl_linked

#include <stdint.h>

/* The addresses of SDL's functions, or null in a program that does not link SDL3. */
const uintptr_t *goail_sdl_functions;

/* glue/functions.c calls this. It is written in C because a constructor may run before Go's runtime has started. */
#ifdef _WIN32
__declspec(dllexport)
#endif
void goail_use_sdl(const uintptr_t *table) { goail_sdl_functions = table; }

/* Go cannot call a C function pointer. On x86 and Arm, integers and pointers are all passed as machine words, and the
 * caller removes the arguments, so this one signature serves every function that the driver uses. */
uintptr_t goail_sdl_call(uintptr_t address, const uintptr_t *arguments) {
    typedef uintptr_t (*function)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t);
    return ((function)address)(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4], arguments[5]);
}
