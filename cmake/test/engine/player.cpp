// Starts a real SDL as the engine does, and plays music.ogg from the working folder until it ends or SDL reports Ctrl-C.
#include <SDL3/SDL.h>
#include <ail.h>

#include "system.h"

int main() {
    logFile = fopen("game.log", "w");
    if (!SDL_Init(SDL_INIT_EVENTS)) return 2;
    foldersAreKnown = true;
    InitAIL();
    if (!InitSampleDriver(NULL)) return 1;

    char music[] = "music.ogg";
    PlayStream(music);
    for (; IsStreamPlaying(); SDL_Delay(10)) {
        SDL_PumpEvents();
        if (SDL_HasEvent(SDL_EVENT_QUIT)) {
            puts("asked to quit");
            break;
        }
    }
    SDL_Quit();
}
