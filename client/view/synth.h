// Impacts as notes of a pentatonic scale: pitch from the place of contact, loudness from the speed.
#pragma once

#include "client/net/snapshot.h"

#define SAMPLE_RATE 48000
#define VOICE_COUNT 12 // a new note takes over the quietest

typedef struct {
    Vec2 phasor;   // its y is the wave; its length, the loudness
    Vec2 step;     // turns and shrinks the phasor for one sample
    Vec2 balance;  // the gains of left and right
    double attack; // rises from 0 to 1, since a sudden start clicks
} Voice;

// Start from zero.
typedef struct {
    Voice voices[VOICE_COUNT];
} Synth;

// `place` is as the viewer sees it, with the polygon's radius as 1 and y up; `speed` is in m/s.
void synth_strike(Synth *synth, Vec2 place, double speed);

// Writes `count` pairs of left and right samples, all between -1 and 1.
void synth_render(Synth *synth, float *samples, int count);
