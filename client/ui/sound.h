// Impact sounds. No audio device is opened until they are first asked for.
#pragma once

#include <SDL.h>

#include "client/view/synth.h"
#include "client/view/viewer.h"

// Start from zero. It must not move while it is on.
typedef struct {
    SDL_AudioDeviceID device; // 0 while off
    Synth synth;              // the audio thread's, under the device's lock
} Sound;

bool sound_start(Sound *sound, Error *error);
void sound_stop(Sound *sound);

// Plays the impacts that this displayed frame shows.
void sound_play(Sound *sound, const Viewer *viewer);
