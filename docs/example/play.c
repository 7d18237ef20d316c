/* Plays a WAV, VOC or Ogg Vorbis file to its end.
 *
 *   cc play.c -o play $(pkg-config --cflags --libs ail)
 *   ./play music.ogg
 */
#define _POSIX_C_SOURCE 199309L /* for nanosleep */

#include <ail.h>
#include <stdio.h>
#include <time.h>

int main(int argc, char **argv) {
    const struct timespec nap = {0, 100 * 1000 * 1000};
    if (argc != 2) {
        fprintf(stderr, "usage: %s FILE\n", argv[0]);
        return 2;
    }

    /* After a failure, the library has written the cause to stderr. */
    InitAIL();
    if (!InitSampleDriver(NULL)) return 1;
    PlayStream(argv[1]);
    if (!IsStreamPlaying()) return 1;

    printf("playing %s\n", StreamName());
    while (IsStreamPlaying()) nanosleep(&nap, NULL);
    nanosleep(&nap, NULL); /* the device still holds the end */
    AilClose();
    return 0;
}
