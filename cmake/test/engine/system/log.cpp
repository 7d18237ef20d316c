#include <stdarg.h>
#include <stdio.h>

#include "system.h"

char lastLine[1024];
FILE *logFile;

void Log_Info(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lastLine, sizeof lastLine, format, arguments);
    va_end(arguments);
    if (!logFile) return;
    fprintf(logFile, "%s\n", lastLine);
    fflush(logFile);
}
