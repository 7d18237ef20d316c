// Checks that goail calls the SDL that this program links, which is the fake one, although the program never calls it.
#include <ail.h>
#include <stdio.h>
#include <string.h>

#include "system.h"

int main() {
    if (!InitSampleDriver(NULL) && strstr(lastLine, "the fake SDL has no device")) return 0;
    printf("last logged: %s\n", lastLine);
    return 1;
}
