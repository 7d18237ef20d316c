/* Gives libail the engine's clock, log, disc image and folders. This file is compiled as C or as C++, like the sources
 * that it replaces. */
#include <stdbool.h>
#include <stddef.h>

#include "../include/ail.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These are weak, because the engine's tools link ail too, and define only some of them or none. */
extern volatile uint32_t TimerSystemHR __attribute__((weak));
int32_t Timer_SimAudioClock(void) __attribute__((weak));
void Log_Info(const char *format, ...) __attribute__((weak));
bool DiscImage_GetBannerInfo(char *path, size_t size, int32_t *files) __attribute__((weak));
void GetResPath(char *path, uint16_t size, const char *name) __attribute__((weak));
void GetCfgPath(char *path, uint16_t size, const char *name) __attribute__((weak));

/* MinGW's GCC forgets that a symbol is weak if only code takes its address. */
static const volatile uint32_t *volatile game_clock = &TimerSystemHR;
static int32_t (*volatile simulated)(void) = Timer_SimAudioClock;

/* These are weak where the format allows, so that a tool which makes no sound does not link the library. */
#ifdef __ELF__
#pragma weak AilSetGameClock
#pragma weak AilSetLogFunction
#pragma weak AilSetDiscImageFunction
#pragma weak AilSetFolderFunction
#endif

static void write_line(const char *line) { Log_Info("%s", line); }

static int32_t ask_disc(char *path, int32_t size) {
    int32_t files = 0;
    return DiscImage_GetBannerInfo(path, (size_t)size, &files);
}

/* The engine gives the path of a name in a folder, and the name "." is the folder itself. */
static int32_t ask_folder(int32_t which, char *path, int32_t size) {
    path[0] = 0;
    if (which == AIL_FOLDER_GAME && GetResPath) GetResPath(path, (uint16_t)size, ".");
    if (which == AIL_FOLDER_SETTINGS && GetCfgPath) GetCfgPath(path, (uint16_t)size, ".");
    return path[0] != 0;
}

/* This runs after Go's runtime starts (priority 102), and before the engine's constructors, which may call goail.
 * It only hands over addresses: goail calls nothing of the engine's until the engine calls goail. */
void goail_connect(void) __attribute__((constructor(103), used));
void goail_connect(void) {
#ifdef __ELF__
    if (!AilSetGameClock) return;
#endif
    AilSetGameClock(game_clock, simulated);
    if (Log_Info) AilSetLogFunction(write_line);
    if (DiscImage_GetBannerInfo) AilSetDiscImageFunction(ask_disc);
    if (GetResPath || GetCfgPath) AilSetFolderFunction(ask_folder);
}

#ifdef __cplusplus
}
#endif
