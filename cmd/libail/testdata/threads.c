/* The host's functions are called only inside a call, on its thread, even for a fault in the background.
 * The argument is a file to write. */
#include "host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>

static _Thread_local int inside;
static atomic_int clock_calls, disc_calls, lines, read_faults;

#define CALL(x) (inside = 1, (void)(x), inside = 0)

static int32_t simulated(void) {
    CHECK(inside);
    clock_calls++;
    return 0;
}

static int32_t ask_disc(char *path, int32_t size) {
    CHECK(inside && path && size > 0);
    disc_calls++;
    return 0;
}

static void write_line(const char *line) {
    CHECK(inside && !strchr(line, '\n'));
    CHECK(GetVolumeStream() == 127); /* no lock is held */
    lines++;
    read_faults += strstr(line, "is a directory") != NULL;
}

/* Returns the descriptor that has a file open, or -1. */
static int descriptor_of(const char *name) {
    struct stat wanted, found;
    CHECK(stat(name, &wanted) == 0);
    for (int file = 0; file < 1024; file++)
        if (fstat(file, &found) == 0 && found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino) return file;
    return -1;
}

static void *make_calls(void *unused) {
    for (int i = 0; i < 50; i++) {
        CALL(loop_file("../../testdata/sweep.ogg"));
        CALL(IsSamplePlaying(1));
        CALL(PlayStream("no such game/music/TADPCM1.WAV"));
        CALL(StopSamples());
    }
    return unused;
}

int main(int argc, char **argv) {
    static volatile uint32_t game_clock;
    CHECK(argc == 2);
    AilSetGameClock(&game_clock, simulated);
    AilSetDiscImageFunction(ask_disc);
    AilSetLogFunction(write_line);
    CALL(InitSampleDriver(NULL));
    CALL(SfxLogEnable(1));

    pthread_t other;
    CHECK(pthread_create(&other, NULL, make_calls, NULL) == 0);
    make_calls(NULL);
    pthread_join(other, NULL);
    CHECK(clock_calls > 0 && disc_calls > 0 && lines >= 300);

    /* With a folder in the place of its file, the music's next read fails, and the library closes it. */
    write_music(argv[1]);
    CALL(SfxLogEnable(0));
    CALL(loop_file("../../testdata/sweep.ogg"));
    CALL(PlayStream(argv[1]));
    int folder = open(".", O_RDONLY), music = descriptor_of(argv[1]);
    CHECK(dup2(folder, music) >= 0);
    close(folder);
    AWAIT(descriptor_of(".") < 0);
    usleep(50 * 1000); /* room for a wrong call from the background */
    CHECK(read_faults == 0);
    AWAIT((CALL(GetVolumeCD()), read_faults == 1));

    CALL(AilClose());
    return 0;
}
