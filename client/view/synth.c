#include "client/view/synth.h"

#include "client/view/picture.h"
#include "common/base/memory.h"

#define LOWEST_NOTE 220.0 // Hz
#define OCTAVES 3
#define QUIETEST_IMPACT 0.3 // m/s
#define LOUDEST_IMPACT 12.0 // m/s
#define LOUDEST_NOTE 0.4
#define SILENCE 1e-4
#define ATTACK_SECONDS 0.003
#define DECAY_SECONDS 0.11 // to 1/e

// The scale runs up both sides of the polygon, from its lowest point to its highest.
static double pitch_at(Vec2 place) {
    static const int SEMITONES[] = {0, 2, 4, 7, 9};
    int notes = COUNT_OF(SEMITONES);
    double height = fabs(atan2(place.x, -place.y)) / PI;
    int degree = (int)round(height * OCTAVES * notes);
    return ldexp(LOWEST_NOTE * exp2(SEMITONES[degree % notes] / 12.0), degree / notes);
}

void synth_strike(Synth *synth, Vec2 place, double speed) {
    Voice *quietest = synth->voices;
    for (Voice *voice = synth->voices; voice < synth->voices + VOICE_COUNT; voice++) {
        if (vec2_length(voice->phasor) < vec2_length(quietest->phasor)) {
            quietest = voice;
        }
    }
    double loudness = LOUDEST_NOTE * fmin(speed / LOUDEST_IMPACT, 1);
    if (speed < QUIETEST_IMPACT || loudness < vec2_length(quietest->phasor)) {
        return;
    }
    *quietest = (Voice){
        .phasor = {loudness, 0},
        .step = vec2_scale(direction_of(TURN * pitch_at(place) / SAMPLE_RATE),
                           exp(-1 / (DECAY_SECONDS * SAMPLE_RATE))),
        .balance = direction_of(PI / 4 * (1 + 0.8 * clamp(place.x, -1, 1))),
    };
}

static Vec2 next_sample(Voice *voice) {
    if (vec2_dot(voice->phasor, voice->phasor) < SILENCE * SILENCE) {
        return (Vec2){0};
    }
    voice->phasor = vec2_rotate(voice->phasor, voice->step);
    voice->attack = fmin(voice->attack + 1 / (ATTACK_SECONDS * SAMPLE_RATE), 1);
    return vec2_scale(voice->balance, voice->phasor.y * voice->attack);
}

// Leaves quiet sound as it is, and never reaches 1.
static float soften(double sample) {
    return (float)(sample / sqrt(1 + sample * sample));
}

void synth_render(Synth *synth, float *samples, int count) {
    for (int i = 0; i < count; i++) {
        Vec2 sum = {0};
        for (int voice = 0; voice < VOICE_COUNT; voice++) {
            sum = vec2_add(sum, next_sample(&synth->voices[voice]));
        }
        *samples++ = soften(sum.x);
        *samples++ = soften(sum.y);
    }
}
