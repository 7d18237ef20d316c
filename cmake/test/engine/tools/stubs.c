/* Stubs the game clock, as a unit test does, so the link fails if the engine's timer is forced in. */
#include <stdint.h>

volatile uint32_t TimerSystemHR;

int main(void) { return (int)TimerSystemHR; }
