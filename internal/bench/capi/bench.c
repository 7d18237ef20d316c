/* Times libail's mixer through its C ABI, beside OpenAL Soft's in the same process. */
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <ail.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { HEADER = 44, LINEAR = 1 };
static float out[2 * MIX_CHUNK_FRAMES];
static ALCdevice *device;
static ALuint sources[MAX_SAMPLE_VOICES], buffers[MAX_SAMPLE_VOICES];

static double micros(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e6 * now.tv_sec + 1e-3 * now.tv_nsec;
}

typedef struct {
    const char *name;
    int rate, channels, bits, frames, pitchbend;
} Scene;

/* Loops a tone on every voice of both mixers. Each voice has a different pitch, near the scene's. */
static void start(Scene scene) {
    uint32_t frameSize = scene.channels * scene.bits / 8, size = scene.frames * frameSize;
    uint32_t header[] = {0, 36 + size, 0, 0, 16, 1 | scene.channels << 16, scene.rate, scene.rate * frameSize,
                         frameSize | scene.bits << 16, 0, size};
    unsigned char *wav = malloc(HEADER + size);
    memcpy(wav, header, HEADER);
    memcpy(wav, "RIFF", 4), memcpy(wav + 8, "WAVEfmt ", 8), memcpy(wav + 36, "data", 4);
    StopSamples();
    alDeleteSources(sources[0] ? MAX_SAMPLE_VOICES : 0, sources);
    alGenSources(MAX_SAMPLE_VOICES, sources);
    for (int v = 0; v < MAX_SAMPLE_VOICES; v++) {
        for (int i = 0; i < scene.frames * scene.channels; i++) {
            double value = 0.8 * sin(i * (0.05 + 0.04 * v));
            if (scene.bits == 8) wav[HEADER + i] = 128 + 127 * value;
            else ((int16_t *)(wav + HEADER))[i] = 32767 * value;
        }
        int pitchbend = scene.pitchbend * (0.75 + 0.0675 * v);
        if (PlaySample(wav, HEADER + size, 300 + v, pitchbend, 0, 8, 5 + 10 * v) == AIL_NO_HANDLE) exit(1);
        alBufferData(buffers[v], AL_FORMAT_MONO8 + 2 * (scene.channels - 1) + scene.bits / 16, wav + HEADER, size, scene.rate);
        alSourcei(sources[v], AL_BUFFER, buffers[v]);
        alSourcei(sources[v], AL_LOOPING, AL_TRUE);
        alSourcef(sources[v], AL_PITCH, pitchbend / (float)PITCHBEND_NORMAL);
        alSourcef(sources[v], AL_GAIN, 8 / 127.f);
        alSource3f(sources[v], AL_POSITION, 0.08f * v - 0.45f, 0, -0.9f);
    }
    alSourcePlayv(MAX_SAMPLE_VOICES, sources);
    free(wav);
}

/* Selects the mixer to time: 0 is libail, 1 is OpenAL with linear interpolation, and 2 is OpenAL with its best sinc. */
static void choose(int mixer) {
    for (int v = 0; mixer > 0 && v < MAX_SAMPLE_VOICES; v++)
        alSourcei(sources[v], AL_SOURCE_RESAMPLER_SOFT, mixer == 1 ? LINEAR : alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1);
}

static double timeChunks(int mixer, int chunks) {
    double began = micros();
    for (int i = 0; i < chunks; i++)
        mixer == 0 ? AilRender(out, MIX_CHUNK_FRAMES) : alcRenderSamplesSOFT(device, out, MIX_CHUNK_FRAMES);
    return (micros() - began) / chunks;
}

/* Prints each mixer's best time for a chunk: of chunks rendered back to back, or of one after each sleep. */
static void measure(Scene scene, useconds_t sleep) {
    double us[3] = {INFINITY, INFINITY, INFINITY};
    start(scene);
    for (int batch = 0; batch < 90; batch++) {
        choose(batch % 3);
        if (sleep) usleep(sleep);
        us[batch % 3] = fmin(us[batch % 3], timeChunks(batch % 3, sleep ? 1 : 50));
    }
    printf("%-28s %6.1f us   linear %6.1f us = %5.2fx   best sinc %6.1f us = %5.2fx\n", scene.name, us[0], us[1], us[1] / us[0], us[2], us[2] / us[0]);
}

int main(void) {
    const ALCint format[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_FREQUENCY,
                             SAMPLE_RATE, ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE, 0};
    device = alcLoopbackOpenDeviceSOFT(NULL);
    if (!device || !alcMakeContextCurrent(alcCreateContext(device, format)) || !AilOpenOffline() || !InitSampleDriver(NULL))
        return fputs("a mixer did not open\n", stderr), 1;
    alGenBuffers(MAX_SAMPLE_VOICES, buffers);

    const Scene scenes[] = {
        {"mono, 22 kHz", 22050, 1, 16, 22050, 4096},     {"8-bit, 11 kHz", 11025, 1, 8, 9000, 4096},
        {"stereo, 22 kHz", 22050, 2, 16, 22050, 4096},   {"loops of 20 frames", 22050, 1, 16, 20, 4096},
        {"mono, 44.1 kHz", 44100, 1, 16, 44100, 4096},   {"stereo, 48 kHz", 48000, 2, 16, 48000, 4096},
        {"22 kHz at 4 to 8x", 22050, 1, 16, 44100, 21900},
        /* The mixer does not cache a loop this long, so it costs what a sound that plays once does. */
        {"mono, 22 kHz, not cached", 22050, 1, 16, 300000, 4096},
    };
    printf("12 voices, 1024 frames: libail beside OpenAL %s\n", alGetString(AL_VERSION));
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) measure(scenes[i], 0);
    puts("After 23 ms of sleep:");
    measure(scenes[0], 23000);
    fflush(stdout);
    _exit(0);
}
