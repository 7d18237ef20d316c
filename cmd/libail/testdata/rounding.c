/* Writes out the mix of the Ogg file in the first argument, as a sample and as music. The second argument is the FPU's
 * rounding, "nearest" or "zero", which no call may change. */
#include "host.h"

#include <fenv.h>

static int rounding;

/* fegetround reads only the x87's mode on x86, so this looks at a result as well. */
static void check_rounding(void) {
    volatile float one = 1, most_of_a_step = 0x1.8p-24f;
    volatile float sum = one + most_of_a_step;
    CHECK(fegetround() == rounding && (sum == 1) == (rounding == FE_TOWARDZERO));
}

#define CALL(x) ((void)(x), check_rounding())

int main(int argc, char **argv) {
    CHECK(argc == 3);
    rounding = strcmp(argv[2], "zero") ? FE_TONEAREST : FE_TOWARDZERO;
    fesetround(rounding);

    CALL(AilOpenOffline());
    CALL(InitSampleDriver(NULL));
    CALL(CHECK(loop_file(argv[1]) != AIL_NO_HANDLE));
    CALL(ChangeVolumeStream(90));
    CALL(PlayStream(argv[1]));
    CALL(CHECK(IsStreamPlaying()));
    for (int i = 0; i < 100; i++) {
        float stereo[2 * MIX_CHUNK_FRAMES];
        CALL(AilRender(stereo, MIX_CHUNK_FRAMES));
        fwrite(stereo, sizeof stereo, 1, stdout);
    }
    CALL(AilClose());
    return 0;
}
