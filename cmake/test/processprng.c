/* A substitute for bcryptprimitives.dll, which every Go program loads and Wine 8 lacks. It is only for tests. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) { return RtlGenRandom(data, (ULONG)size); }
