/* Uses ail, and has nothing of what the engine offers. */
#include <ail.h>

int main(void) {
    char missing[] = "music/TADPCM1.WAV";
    InitAIL();
    if (!InitSampleDriver(0)) return 1;
    PlayStream(missing); /* logs, and would ask for a disc */
    return IsSamplePlaying(1) || !Sample_Driver_Enabled;
}
