/* What the test hosts share. */
#define _GNU_SOURCE

#include <ail.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(x) ((x) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #x), _exit(1)))

/* Waits until x is true, and fails after a minute. */
#define AWAIT(x) for (int naps = 0; !(x); usleep(1000)) CHECK(++naps < 60000)

/* Plays the start of a file as a sample, for ever. */
static inline uint32_t loop_file(const char *name) {
    char data[1 << 16];
    FILE *file = fopen(name, "rb");
    CHECK(file);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    return PlaySample(data, (int32_t)size, 1, 5000, 0, 100, 40);
}

/* Writes a silent WAV of about twenty minutes, as a sparse file. */
static inline void write_music(const char *name) {
    static const char header[] = "RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0data\xff\xff\xff\xff";
    int file = open(name, O_WRONLY | O_CREAT, 0600);
    CHECK(write(file, header, 44) == 44 && ftruncate(file, 100 << 20) == 0);
    close(file);
}
