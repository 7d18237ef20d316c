/* Exits while the sound in the argument plays and another thread makes calls, with no AilClose, and with calls from atexit. */
#include "host.h"

#include <pthread.h>

static void while_exiting(void) {
    CHECK(IsSamplePlaying(1));
    while (FadeOutSamples(20)) {}
    StopCD();
    StopStream();
    CHECK(!IsStreamPlaying());
}

__attribute__((destructor)) static void after_that(void) {
    StopSamples();
    CHECK(!IsSamplePlaying(1));
}

static void *keep_calling(void *unused) {
    for (;;) {
        ChangeVolumePanSample(1, 100, 64);
        IsSamplePlaying(1);
    }
    return unused;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    atexit(while_exiting);
    CHECK(InitSampleDriver(NULL));
    CHECK(loop_file(argv[1]) != AIL_NO_HANDLE);
    PlayStream(argv[1]);
    CHECK(*StreamName());

    pthread_t other;
    CHECK(pthread_create(&other, NULL, keep_calling, NULL) == 0);
    return 0;
}
