// Plays effect 13, a line of dialogue in two parts and a theme from the folder data, each to its end, as the engine does.
#include <ail.h>
#include <stdio.h>

#include "system.h"

static void play(const char *path, uint32_t user) {
    static char sound[1 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = fread(sound, 1, sizeof sound, file);
    fclose(file);
    if (user == 0x1234) sound[0] = 'W'; // in the archive, this byte says whether another part follows
    PlaySample(sound, (int32_t)size, user, 4096, 1, 127, 64);
    while (IsSamplePlaying(user)) {}
}

int main() {
    logFile = fopen("game.log", "w");
    foldersAreKnown = true;
    InitAIL();
    if (!InitSampleDriver(NULL)) return 1;

    play("effect.wav", 13);
    play("part1.wav", 0x1234);
    play("part2.wav", 0x1234);
    char theme[] = "data/music/TADPCM1.WAV";
    PlayStream(theme);
    while (IsStreamPlaying()) {}
    AilClose();
}
