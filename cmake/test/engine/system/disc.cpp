#include <stdio.h>

#include "system.h"

bool DiscImage_GetBannerInfo(char *path, size_t size, int32_t *files) {
    snprintf(path, size, "mounted.bin");
    *files = 1;
    return true;
}
