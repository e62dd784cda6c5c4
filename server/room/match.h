// The rules of a match. Its time is counted in ticks, so a pause stops the clock and the recharge.
#pragma once

#include "server/room/events.h"

#define MAX_MATCH_BALLS 40
#define TOP_SCORERS 5

// A kick that may yet score.
typedef struct {
    Badge by;
    int team;
    int64_t expires; // in the match's ticks
} Shot;

typedef struct {
    Badge badge;
    int team, goals;
} Scorer;

typedef struct {
    Phase phase;
    int64_t ticks, phase_ends;
    int seconds; // of play
    int scores[2];
    int uneven_seconds; // for how long one team has been two players up
    double recharge;    // N·s a second
    Shot shots[MAX_MATCH_BALLS];
    Scorer top[TOP_SCORERS]; // at the result; best first, ending where `goals` is 0
} Match;

// Deals the teams, and returns the world to play in.
World *match_start(Match *match, Roster *roster, int seconds);

// Takes every player off their team.
void match_clear_teams(Roster *roster);

// Puts a listed player who has no team on the smaller one.
void match_admit(const Match *match, Roster *roster, Player *player);

// Charges a kick to the player and makes it their shot, or refuses it.
bool match_kick(Match *match, Player *player, int ball, Vec2 impulse, Error *error);
double match_energy(const Match *match, const Player *player);

// Call after each tick. Returns whether a `match` notice is due.
bool match_after_tick(Match *match, World *world, Roster *roster, ActionLog *actions, int64_t tick);

cJSON *match_notice(const Match *match, const Roster *roster);
