/* Hands the functions of the SDL3 that a program links to goail's sdl driver, when that is built with the tag
 * ail_sdl_linked. This file is compiled into the program, so the linker resolves the functions, static or shared. */
#include <SDL3/SDL.h>

typedef void (*function)(void);

/* These are in the order of the fields of the type library in ../library.go, which a test checks. */
static const function functions[] = {
    (function)SDL_GetVersion,
    (function)SDL_InitSubSystem,
    (function)SDL_QuitSubSystem,
    (function)SDL_GetError,
    (function)SDL_ClearError,
    (function)SDL_free,
    (function)SDL_GetHint,
    (function)SDL_SetHint,
    (function)SDL_ResetHint,
    (function)SDL_GetCurrentAudioDriver,
    (function)SDL_GetAudioPlaybackDevices,
    (function)SDL_GetAudioDeviceName,
    (function)SDL_GetAudioDeviceFormat,
    (function)SDL_OpenAudioDevice,
    (function)SDL_CloseAudioDevice,
    (function)SDL_PauseAudioDevice,
    (function)SDL_ResumeAudioDevice,
    (function)SDL_OpenAudioDeviceStream,
    (function)SDL_DestroyAudioStream,
    (function)SDL_GetAudioStreamDevice,
    (function)SDL_GetAudioStreamProperties,
    (function)SDL_SetPointerPropertyWithCleanup,
    (function)SDL_PutAudioStreamData,
};

void goail_use_sdl(const function *table);

/* The reference is weak where the format allows, so that a tool which makes no sound does not link goail. */
#ifdef __ELF__
#pragma weak goail_use_sdl
#endif

/* This runs before the program's own constructors, which may open the device. */
__attribute__((constructor(102))) static void hand_over(void) {
#ifdef __ELF__
    if (!goail_use_sdl) return;
#endif
    goail_use_sdl(functions);
}
