#include "system.h"

volatile uint32_t TimerSystemHR = 5000;
bool replaying;

int32_t Timer_SimAudioClock() { return replaying; }
