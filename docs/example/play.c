/* Plays a WAV, VOC or Ogg Vorbis file to its end.
 *
 *   cc play.c -o play $(pkg-config --cflags --libs ail)
 *   ./play music.ogg
 */
#include <ail.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
static void nap(void) { Sleep(100); }
#else
#include <poll.h>
static void nap(void) { poll(NULL, 0, 100); }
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
    while (IsStreamPlaying()) nap();
    nap(); /* the device still holds the end */
    AilClose();
    return 0;
}
