#define AIL_BUILDING
#include "../../include/ail.h"

int32_t Sample_Driver_Enabled = 0;
int32_t UseWaveMixer = 0;
