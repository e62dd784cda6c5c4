#include "client/view/model.h"

#include <stdio.h>
#include <string.h>

#define MOST_PLAIN_BALLS 200
#define SHORT_LIST 16 // players in a notice, unless we ask for all

// Our estimate of the energy may run a little ahead of the server's.
#define ENERGY_MARGIN 0.98

// Match time for each second of ours.
static double pace(const Model *model) {
    return model->scene.paused ? 0 : model->scene.speed;
}

static void apply_scene(Model *model, const SceneNotice *scene) {
    model->scene = *scene;
    model->has_match &= scene->mode == MODE_MATCH;
}

static void apply_welcome(Model *model, const Welcome *welcome, int connection) {
    if (connection != model->connection) {
        playback_clear(&model->playback);
        model->roster = (Roster){0};
        model->connection = connection;
    }
    model->known = true;
    model->you = welcome->you;
    model->catalog = welcome->catalog;
    apply_scene(model, &welcome->scene);
}

static void apply_match(Model *model, const MatchNotice *match, double now) {
    if (match->phase != PHASE_PLAYING) {
        model->energy = (Bucket){match->max_energy, now};
    } else if (!model->has_match) {
        model->energy = (Bucket){0, now};
    }
    model->has_match = true;
    model->match = *match;
    model->match_heard = now;
}

void model_apply(Model *model, Delivery *delivery) {
    Message *message = &delivery->message;
    if (message->type == MESSAGE_WELCOME) {
        apply_welcome(model, message->welcome, delivery->connection);
    }
    // Anything else means nothing without its own connection's welcome.
    if (!model->known || delivery->connection != model->connection) {
        return;
    }
    // Settled first, as the message may change the rate of recharging.
    model->energy = (Bucket){model_energy(model, delivery->arrival), delivery->arrival};
    switch (message->type) {
    case MESSAGE_FRAME:
        message->frame->shape = model->scene.shape;
        playback_push(&model->playback, message->frame, delivery->arrival, model->scene.paused);
        message->frame = NULL;
        break;
    case MESSAGE_SCENE:
        apply_scene(model, message->scene);
        break;
    case MESSAGE_YOU:
        model->you = *message->you;
        break;
    case MESSAGE_PLAYERS:
        model->roster = *message->players;
        break;
    case MESSAGE_MATCH:
        apply_match(model, message->match, delivery->arrival);
        break;
    case MESSAGE_REPLY:
        if (message->reply->has_energy) {
            model->energy = (Bucket){message->reply->energy, delivery->arrival};
        }
        break;
    default:
        break;
    }
}

void model_free(Model *model) {
    playback_clear(&model->playback);
}

const char *model_bars_controls(const Model *model) {
    return model->you.host ? NULL : "Only a host can do that: start with the host link";
}

const char *model_bars_kick(const Model *model) {
    if (model->has_match && model->match.phase != PHASE_PLAYING) {
        return model->match.phase == PHASE_COUNTDOWN ? "Wait for the start" : "The match is over";
    }
    if (model->you.host) {
        return NULL;
    }
    if (model->you.spectator && model->scene.locked) {
        return "The host has locked the room, so you can only watch";
    }
    if (model->scene.guests == GUESTS_WATCH) {
        return "The host lets guests only watch";
    }
    return model->scene.paused ? "The host has paused the room" : NULL;
}

const char *model_bars_pull(const Model *model) {
    if (model->scene.mode == MODE_MATCH) {
        return "No pulls in a match: drag back from a ball";
    }
    if (!model->you.host && model->scene.guests == GUESTS_KICK) {
        return "The host has turned pulls off: drag back from a ball";
    }
    return model_bars_kick(model);
}

double model_remaining(const Model *model, double now) {
    double passed = (now - model->match_heard) * pace(model);
    // Notices come once a second; without them the clock stops rather than guesses.
    return fmax(model->match.remaining - fmin(passed, 1.5), 0);
}

static BucketSize energy_size(const Model *model) {
    return (BucketSize){model->match.recharge * pace(model), model->match.max_energy};
}

double model_energy(const Model *model, double now) {
    return fmax(bucket_level(&model->energy, energy_size(model), now), 0);
}

Vec2 model_afford(const Model *model, Vec2 impulse, double now) {
    double most = model->has_match ? ENERGY_MARGIN * model_energy(model, now) : INFINITY;
    double size = vec2_length(impulse);
    return size > most ? vec2_scale(impulse, most / size) : impulse;
}

bool model_spend(Model *model, Vec2 impulse, double now) {
    double cost = fmax(vec2_length(impulse), model->match.least_cost);
    return !model->has_match || bucket_take(&model->energy, energy_size(model), cost, now);
}

Watch model_watch(const Model *model, bool needs_velocities, bool needs_stats) {
    Watch watch = watch_default();
    bool large = model->scene.balls > MOST_PLAIN_BALLS;
    watch.frames = large && !needs_velocities ? FRAMES_PACKED : FRAMES_PLAIN;
    watch.stats = needs_stats;
    // Every controller's name goes on a ball, and the short list holds only the first few.
    watch.notices = model->roster.count > SHORT_LIST ? NOTICES_FULL : NOTICES_NORMAL;
    return watch;
}

Setting model_setting(const Model *model, const char *name) {
    Setting setting = {0};
    snprintf(setting.name, sizeof setting.name, "%s", name);
    for (int i = 0; i < model->scene.setting_count; i++) {
        if (strcmp(model->scene.settings[i].name, name) == 0) {
            setting = model->scene.settings[i];
        }
    }
    return setting;
}

const Team *model_team(const Model *model, const Player *player) {
    return model->has_match && player->team != NO_TEAM ? &model->match.teams[player->team] : NULL;
}

int model_preset_index(const Model *model) {
    for (int i = 0; i < model->catalog.preset_count; i++) {
        if (strcmp(model->catalog.presets[i].name, model->scene.preset) == 0) {
            return i;
        }
    }
    return -1;
}
