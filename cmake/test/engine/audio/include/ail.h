/* The engine's own declarations, under a name that must not hide goail's header from the glue. */
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
extern int32_t Sample_Driver_Enabled;
void InitAIL(void);
int32_t InitSampleDriver(char *name);
uint32_t PlaySample(void *buffer, int32_t size, uint32_t user, int32_t pitchbend, int32_t repeat, int32_t volume, int32_t pan);
uint32_t IsSamplePlaying(uint32_t sample);
void PlayStream(char *name);
int32_t IsStreamPlaying(void);
void ChangeVolumeStream(int32_t volume);
int32_t GetVolumeStream(void);
void AilClose(void); /* goail adds this one */

/* From a library that ail links, and must go on linking. */
int AudioVersion(void);
#ifdef __cplusplus
}
#endif
