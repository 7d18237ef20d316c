#include <stdio.h>
#include <stdlib.h>

#include "system.h"

bool foldersAreKnown;

static void pathIn(const char *folder, char *out, uint16_t size, const char *name) {
    if (!foldersAreKnown) abort();
    snprintf(out, size, "%s/%s", folder, name);
}

void GetResPath(char *out, uint16_t size, const char *name) { pathIn("data", out, size, name); }
void GetCfgPath(char *out, uint16_t size, const char *name) { pathIn("user", out, size, name); }
