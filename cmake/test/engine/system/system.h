// What the engine offers its audio backend, and the state behind it.
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

extern "C" {
extern volatile uint32_t TimerSystemHR;
int32_t Timer_SimAudioClock(void);
void Log_Info(const char *format, ...);
bool DiscImage_GetBannerInfo(char *path, size_t size, int32_t *files);
void GetResPath(char *out, uint16_t size, const char *name); // in the folder data
void GetCfgPath(char *out, uint16_t size, const char *name); // in the folder user
}

extern bool foldersAreKnown; // until it is set, asking for a path aborts
extern bool replaying;
extern char lastLine[1024];
extern FILE *logFile; // Log_Info writes here too, unless it is null
