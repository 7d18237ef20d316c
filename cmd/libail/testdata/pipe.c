/* Makes the library log to a standard error that nobody reads any more. The argument "ignore" ignores SIGPIPE. */
#include "host.h"

#include <signal.h>

int main(int argc, char **argv) {
    int ends[2];
    if (argc == 2 && !strcmp(argv[1], "ignore")) signal(SIGPIPE, SIG_IGN);
    CHECK(pipe(ends) == 0 && close(ends[0]) == 0 && dup2(ends[1], STDERR_FILENO) >= 0);
    SfxLogEnable(1);
    CHECK(InitSampleDriver(NULL));
    PlayStream("missing.wav");
    AilClose();
    return 0;
}
