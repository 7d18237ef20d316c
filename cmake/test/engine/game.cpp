// Checks that each thing the engine offers reaches the library.
#include <ail.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

#define CHECK(x) ((x) ? (void)0 : (printf("line %d: %s\nlast logged: %s\n", __LINE__, #x, lastLine), exit(1)))

#ifdef CALL_BEFORE_MAIN
static const int32_t volumeBeforeMain = GetVolumeStream();
#endif

// Ten seconds of sound.
static char wav[44 + 10000] = "RIFF\x34\x27\0\0WAVEfmt \x10\0\0\0\1\0\1\0\xe8\3\0\0\xe8\3\0\0\1\0\x08\0data\x10\x27\0\0";

int main() {
    // The environment holds a bad AIL_RESAMPLER, which the first call reports.
#ifdef CALL_BEFORE_MAIN
    CHECK(volumeBeforeMain == 127);
#else
    CHECK(!*lastLine);
    CHECK(GetVolumeStream() == 127);
#endif
    CHECK(strstr(lastLine, "AIL_RESAMPLER"));

    // user/goail.cfg holds a bad line. The volume that was set before it was read is kept.
    ChangeVolumeStream(50);
    foldersAreKnown = true;
    InitAIL();
    CHECK(strstr(lastLine, "Mono: perhaps"));
    CHECK(GetVolumeStream() == 50);

    CHECK(AudioVersion() == 2);
    CHECK(InitSampleDriver(NULL) && Sample_Driver_Enabled);

    replaying = true;
    uint32_t handle = PlaySample(wav, sizeof wav, 1, 4096, 1, 127, 64);
    TimerSystemHR = 14999;
    CHECK(IsSamplePlaying(handle) == 5000);
    TimerSystemHR = 15000;
    CHECK(!IsSamplePlaying(handle));

    char odd[] = "100%s%d%%.wav";
    PlayStream(odd);
    CHECK(strstr(lastLine, odd));

    char theme[] = "music/TADPCM1.WAV";
    PlayStream(theme);
    CHECK(strstr(lastLine, "mounted.bin"));

#ifndef NO_BANNER
    int32_t files;
    CHECK(DiscImage_GetBannerInfo(theme, sizeof theme, &files));
#endif
}
