// All that this client knows of its room, kept up from the server's messages.
#pragma once

#include "client/net/inbox.h"
#include "client/view/playback.h"
#include "common/base/bucket.h"

// Start from zero.
typedef struct {
    bool known; // there has been a welcome
    int connection;
    Player you;
    SceneNotice scene;
    Catalog catalog;
    Roster roster;
    Playback playback;

    bool has_match;
    MatchNotice match;
    double match_heard; // s, local
    Bucket energy;      // our estimate between the server's answers
} Model;

// Takes a frame over; the caller still frees the message.
void model_apply(Model *model, Delivery *delivery);
void model_free(Model *model);

// Why the server would refuse, in words for the user, or NULL. It has the last word; these let the
// client say so at once, and show no kick that will not happen.
const char *model_bars_controls(const Model *model);
const char *model_bars_kick(const Model *model);
const char *model_bars_pull(const Model *model);

// In a match: the seconds left of this phase, and the N·s that a kick may spend.
double model_remaining(const Model *model, double now);
double model_energy(const Model *model, double now);

// Shortens a kick to the energy left.
Vec2 model_afford(const Model *model, Vec2 impulse, double now);
// False if too little is left for any kick.
bool model_spend(Model *model, Vec2 impulse, double now);

// The lightest frames that serve this room and these views.
Watch model_watch(const Model *model, bool needs_velocities, bool needs_stats);

// The value of an automatic setting is the one in use.
Setting model_setting(const Model *model, const char *name);

// NULL outside a match, and for a player with no team.
const Team *model_team(const Model *model, const Player *player);

// An index into the catalog, or -1.
int model_preset_index(const Model *model);
