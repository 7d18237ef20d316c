/* Causes one fault before an AilClose and one after it, and prints the log lines that the library gives it. */
#include "host.h"

static void print(const char *line) { puts(line); }

int main(void) {
    AilSetLogFunction(print);
    for (int round = 0; round < 2; round++) {
        CHECK(InitSampleDriver(NULL));
        PlayStream("missing.wav");
        AilClose();
    }
    return 0;
}
