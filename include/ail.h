/* ail.h: the C interface of goail, the sound system of Little Big Adventure 2. AIL, for Audio
 * Interface Library, is the engine's name for this set of functions.
 *
 * Every call is safe from any thread, in any order, with any argument, but not from a signal
 * handler. On Windows, paths are in the ANSI code page, as for fopen. Volumes and pans run
 * from 0 to 127 and are clamped; volumes start at 127, and a pan of 64 is the centre. True
 * is 1 and false is 0. The output is stereo float at 44,100 Hz. docs/contract.md has the details.
 *
 * Settings come from the player's goail.cfg, which InitAIL reads, and from variables such as
 * AIL_LOG=1 and AIL_BACKEND=null. docs/players.md and docs/linking.md list them.
 */
#ifndef GOAIL_AIL_H
#define GOAIL_AIL_H

#include <stdint.h>

/* On Windows, define AIL_STATIC to link the archive instead of the DLL. */
#if !defined(_WIN32) || defined(AIL_STATIC)
#define AIL_API extern
#elif defined(AIL_BUILDING)
#define AIL_API extern __declspec(dllexport)
#else
#define AIL_API extern __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define MAX_SAMPLE_VOICES 12
#define PITCHBEND_NORMAL 4096
#define SAMPLE_RATE 44100
#define MIX_CHUNK_FRAMES 1024
#define AIL_NO_HANDLE 0xFFFFFFFFu
#define AIL_FOLDER_GAME 0
#define AIL_FOLDER_SETTINGS 1

/* A voice's state, as the engine's header declares it. No function here uses it. */
typedef struct {
    int32_t Usernum, Pitch;
    uint8_t Repeat, Volume, Pan, Dummy;
} SAMPLE_PLAYING;

/* Start-up. Until InitSampleDriver succeeds nothing plays, but fades finish and volumes are kept. */

AIL_API int32_t Sample_Driver_Enabled; /* 1 while the driver is open */
AIL_API int32_t UseWaveMixer;          /* always 0 */

/* Reads the settings and the sound packs, in the folders that AilSetFolderFunction gives. */
AIL_API void InitAIL(void);
/* Returns 1: the game has no MIDI music. */
AIL_API int32_t InitMidiDriver(const char *name);
/* Opens the device; name is ignored. If no device opens, logs why and returns 0 within 3 s. */
AIL_API int32_t InitSampleDriver(const char *name);
AIL_API int32_t Sample_DriverPlaysSound(void);

/* Samples: effects and speech, played from memory. An argument named `sample` is a handle from
 * PlaySample or, if it is below 0x1000000, the user number (userhandle) that was passed to it. */

/* Plays a sound file that is held in buffer. The buffer may be reused at once. pitchbend is
 * the speed times 4096, up to 32768; 0 means 4096. repeat is the number of plays; 0 is for ever.
 * Returns sequence<<24 | (userhandle & 0xFFFF)<<8 | slot, or AIL_NO_HANDLE. */
AIL_API uint32_t PlaySample(const void *buffer, int32_t sizeBytes, uint32_t userhandle, int32_t pitchbend,
                            int32_t repeat, int32_t volume, int32_t pan);
AIL_API void ChangePitchbendSample(uint32_t sample, int32_t pitchbend);
AIL_API void ChangeVolumePanSample(uint32_t sample, int32_t volume, int32_t pan);
AIL_API void StopOneSample(uint32_t sample);
/* Stops every sample, ends any pause, and restarts the handles' sequence number at 1. */
AIL_API void StopSamples(void);
/* Each PauseSamples needs its own ResumeSamples. Paused samples count as playing. */
AIL_API void PauseSamples(void);
AIL_API void ResumeSamples(void);
AIL_API int32_t GetSamplesPausedCount(void);
/* Returns 0 if the sample is not playing, and otherwise the game clock at its start (1 if that was 0). */
AIL_API uint32_t IsSamplePlaying(uint32_t sample);
AIL_API void SetMasterVolumeSample(int32_t volume);
AIL_API void InverseStereoSample(int32_t inverse);
/* Call this until it returns 0. The first call starts a fade of delay ms, and each returns the ms left. */
AIL_API int32_t FadeOutSamples(int32_t delay);
/* Call this until it returns delay. The first call starts fading back in, and each returns the ms elapsed. */
AIL_API int32_t FadeInSamples(int32_t delay);
/* Turns the logging of all commands on or off. Faults are always logged. */
AIL_API void SfxLogEnable(int enable);
AIL_API int SfxLogIsEnabled(void);

/* Music. One piece plays at a time. One more may be parked: set aside, to be resumed later. */

/* Stops the music, drops the parked piece, ends a suspension, and forgets which game files were found. */
AIL_API void OpenStream(void);
/* Replaces the music with name: a file, its .ogg twin, or the same piece on a disc image. */
AIL_API void PlayStream(const char *name);
AIL_API void ChangeVolumeStream(int32_t volume);
AIL_API int32_t GetVolumeStream(void);
/* Stops the music, but keeps the parked piece. */
AIL_API void StopStream(void);
/* Pauses and parks the music. */
AIL_API void PauseStream(void);
/* Replaces the music with the parked piece, from the exact frame at which it was paused. */
AIL_API void ResumeStream(void);
/* Holds all music while the window has no focus. These calls are not counted: one resume undoes all. */
AIL_API void SuspendStreamOutput(void);
AIL_API void ResumeStreamOutput(void);
/* 1 while music plays, suspended or not. */
AIL_API int32_t IsStreamPlaying(void);
/* The name of the music that plays or is paused, or "". The text is valid until the next StreamName. */
AIL_API char *StreamName(void);
/* Turns the [MUSIC] and [CD] log lines on or off. */
AIL_API void MusicLogEnable(int enable);
AIL_API int MusicLogIsEnabled(void);

/* A CD track replaces the music, and is parked in the same place. Track 1 is the data track. */

/* Returns "D". */
AIL_API const char *OpenCD(const char *volume_name);
AIL_API void PlayCD(int32_t track);
AIL_API void ChangeVolumeCD(int32_t volume);
AIL_API int32_t GetVolumeCD(void);
AIL_API void StopCD(void);
AIL_API void PauseCD(void);
AIL_API void ResumeCD(void);
/* 1 while music started by PlayCD plays or is paused. */
AIL_API int32_t IsCDPlaying(void);

/* Cutscenes. */

/* Starts a paused, empty soundtrack: signed 16-bit or unsigned 8-bit, 1,000 to 192,000 Hz. Returns 1 or 0. */
AIL_API int32_t StartVideoAudio(int32_t freq, int32_t channels, int32_t is16bit);
/* Copies and queues up to 64 MiB, and never blocks. */
AIL_API void PushVideoAudio(const void *data, uint32_t sizeBytes);
AIL_API void ResumeVideoAudio(void);
AIL_API void PauseVideoAudio(void);
AIL_API void StopVideoAudio(void);

/* goail's additions. The host's functions are called only inside a call that the host made, on its thread. */

/* Does what AilClose does, then selects offline output: time passes only in AilRender. Returns 1.
 * InitSampleDriver is still needed. */
AIL_API int32_t AilOpenOffline(void);
/* Writes the next interleaved frames of offline output. If the output is not offline, writes silence. */
AIL_API void AilRender(float *stereo, int32_t frames);
/* Returns to the state at load, but keeps the host's clock and functions. Exiting without it is fine. */
AIL_API void AilClose(void);
/* Sets the game clock, and a function that says whether it is simulated, as in a replay. Either may be NULL. */
AIL_API void AilSetGameClock(const volatile uint32_t *ms, int32_t (*simulated)(void));
/* Sends the log's lines, without a newline, to write in place of stderr. NULL restores stderr. */
AIL_API void AilSetLogFunction(void (*write)(const char *line));
/* Sets the priority of later plays of a user number: 0 flavour, 1 ambience, 2 effect, 3 critical. */
AIL_API void AilSetSamplePriority(uint32_t userhandle, int32_t priority);
/* Names the disc image or cue sheet to use, in place of searching. NULL clears it. */
AIL_API void AilSetDiscImage(const char *path);
/* Where no image is named, ask is called at each lookup that needs a disc. It writes
 * a path and returns 1, or returns 0 to have the library search. */
AIL_API void AilSetDiscImageFunction(int32_t (*ask)(char *path, int32_t size));
/* InitAIL calls ask for the game's data folder, which holds soundpacks, and for the folder of
 * goail.cfg. which is one of AIL_FOLDER_*. It writes the path and returns 1, or returns 0. */
AIL_API void AilSetFolderFunction(int32_t (*ask)(int32_t which, char *path, int32_t size));

#ifdef __cplusplus
}
#endif

#endif
