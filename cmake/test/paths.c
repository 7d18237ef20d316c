/* Checks, on Windows, that each path which crosses the C interface is read in the process's ANSI code page.
 * The argument is the code page that the process must have: 1252, or 65001 for UTF-8. */
#include <ail.h>
#include <direct.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define CHECK(x) ((x) ? (void)0 : (printf("line %d: %s\n", __LINE__, #x), exit(1)))

static char music[MAX_PATH], sheet[MAX_PATH];

/* Writes a file that holds start and then, if with_sound is set, ten seconds of silence in the format of a CD. */
static void write_file(const wchar_t *name, const char *start, size_t size, int with_sound) {
    static const char silence[10 * 75 * 2352];
    FILE *file = _wfopen(name, L"wb");
    CHECK(file);
    fwrite(start, 1, size, file);
    if (with_sound) fwrite(silence, 1, sizeof silence, file);
    fclose(file);
}

static int32_t ask(char *path, int32_t size) { return snprintf(path, (size_t)size, "%s", sheet) > 0; }

int main(int argc, char **argv) {
    static const char wav[] = "RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0\1\0\2\0\x44\xac\0\0\x10\xb1\2\0\4\0\x10\0data\xff\xff\xff\xff";
    static const char cue[] = "FILE disc.bin BINARY\nTRACK 01 AUDIO\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nINDEX 01 00:05:00\n";
    /* The euro sign is one of the characters in which code page 1252 differs from Latin-1. */
    const wchar_t *wide_music = L"Zo\u00e9 \u20ac\\th\u00e8me.wav", *wide_sheet = L"Zo\u00e9 \u20ac\\d\u00e9mo.cue";

    CHECK(argc == 2 && GetACP() == (UINT)atoi(argv[1]));
    _wmkdir(L"Zo\u00e9 \u20ac");
    write_file(wide_music, wav, sizeof wav - 1, 1);
    write_file(wide_sheet, cue, sizeof cue - 1, 0);
    write_file(L"Zo\u00e9 \u20ac\\disc.bin", "", 0, 1);
    CHECK(WideCharToMultiByte(CP_ACP, 0, wide_music, -1, music, sizeof music, NULL, NULL));
    CHECK(WideCharToMultiByte(CP_ACP, 0, wide_sheet, -1, sheet, sizeof sheet, NULL, NULL));

    CHECK(AilOpenOffline() && InitSampleDriver(NULL));
    PlayStream(music);
    CHECK(IsStreamPlaying() && !strcmp(StreamName(), music));

    AilSetDiscImage(sheet);
    PlayCD(2);
    CHECK(IsCDPlaying());

    CHECK(AilOpenOffline() && InitSampleDriver(NULL));
    AilSetDiscImageFunction(ask);
    PlayCD(2);
    CHECK(IsCDPlaying());

    char setting[2 * MAX_PATH];
    snprintf(setting, sizeof setting, "AIL_LOG_FILE=%s.log", music);
    CHECK(_putenv(setting) == 0 && AilOpenOffline());
    CHECK(GetFileAttributesW(L"Zo\u00e9 \u20ac\\th\u00e8me.wav.log") != INVALID_FILE_ATTRIBUTES);
    return 0;
}
