#include "client/ui/sound.h"

#define CHANNELS 2
#define BLOCK_SAMPLES 512 // 11 ms

static void fill_block(void *synth, Uint8 *block, int bytes) {
    synth_render(synth, (float *)block, bytes / (CHANNELS * (int)sizeof(float)));
}

bool sound_start(Sound *sound, Error *error) {
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = CHANNELS,
                            .samples = BLOCK_SAMPLES,
                            .callback = fill_block,
                            .userdata = &sound->synth};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        sound->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (!sound->device) {
        return refuse(error, ERROR_IO, "No sound: %s", SDL_GetError());
    }
    SDL_PauseAudioDevice(sound->device, false);
    return true;
}

void sound_stop(Sound *sound) {
    if (sound->device) {
        SDL_CloseAudioDevice(sound->device);
    }
    *sound = (Sound){0};
}

void sound_play(Sound *sound, const Viewer *viewer) {
    for (int i = 0; sound->device && i < viewer->moment.event_count; i++) {
        const Event *event = &viewer->moment.events[i];
        if (event->kind == EVENT_IMPACT) {
            Vec2 seen = vec2_rotate(event->place, viewer->camera.rotation);
            SDL_LockAudioDevice(sound->device);
            synth_strike(&sound->synth, vec2_scale(seen, 1 / viewer->picture.world.shape.radius),
                         event->size);
            SDL_UnlockAudioDevice(sound->device);
        }
    }
}
