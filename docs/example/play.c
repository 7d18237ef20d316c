/* Plays a sound file to its end.
 *
 *   cc play.c -o play $(pkg-config --cflags --libs ail)
 *   ./play music.ogg
 */
#include <ail.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
static void wait_a_moment(void) { Sleep(100); }
#else
#include <poll.h>
static void wait_a_moment(void) { poll(NULL, 0, 100); }
#endif

int main(int argc, char **argv) {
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
    while (IsStreamPlaying()) wait_a_moment();
    wait_a_moment(); /* lets the device play what is left in its buffer */
    AilClose();
    return 0;
}
