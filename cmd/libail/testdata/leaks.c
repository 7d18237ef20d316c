/* A thousand rounds of open, play and close leak no thread, file or memory.
 * The arguments are an Ogg file, and a file to write. */
#include "host.h"

#include <dirent.h>
#include <malloc.h>

typedef struct {
    long threads, files, c_bytes, resident_bytes;
} Usage;

static long count_entries(const char *name) {
    long count = 0;
    DIR *folder = opendir(name);
    CHECK(folder);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static Usage usage(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    Usage now = {count_entries("/proc/self/task"), count_entries("/proc/self/fd"), 0, pages * getpagesize()};
#ifdef __GLIBC__
    now.c_bytes = (long)mallinfo2().uordblks;
#endif
    fprintf(stderr, "%ld threads, %ld files, %ld bytes from malloc, %ld resident\n", now.threads, now.files, now.c_bytes,
            now.resident_bytes);
    return now;
}

static void drop_line(const char *line) { (void)line; }

static Usage after_rounds(int rounds, const char *ogg, const char *wav) {
    while (rounds--) {
        const char *name = rounds % 20 ? wav : ogg; /* Vorbis is slow to set up */
        CHECK(InitSampleDriver(NULL));
        SfxLogEnable(1);
        CHECK(loop_file(name) != AIL_NO_HANDLE);
        PlayStream(name);
        PauseStream();
        PlayStream(name);
        CHECK(StartVideoAudio(22050, 1, 0));
        PushVideoAudio(name, (uint32_t)strlen(name));
        ResumeVideoAudio();
        StreamName();
        AilClose();
    }
    return usage();
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    write_music(argv[2]);
    AilSetLogFunction(drop_line);
    Usage before = after_rounds(50, argv[1], argv[2]), after = after_rounds(1000, argv[1], argv[2]);

    /* The margins allow for Go, which keeps its idle threads and some freed memory. */
    CHECK(after.threads - before.threads < 20);
    CHECK(after.files == before.files);
    CHECK(after.c_bytes - before.c_bytes < 1000 * 32 + (after.threads - before.threads) * 8192);
    CHECK(after.resident_bytes - before.resident_bytes < 32 << 20);
    return 0;
}
