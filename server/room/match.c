#include "server/room/match.h"

#include <string.h>

// The figures below were tuned by playing with bots: see tests/bench/match.
#define COUNTDOWN_SECONDS 3
#define SHOT_TICKS TICKS_PER_SECOND // how long a kick may take to score
#define GOAL_SPEED 4.0              // m/s; anything softer has only rolled there
#define MAX_ENERGY 30.0             // N·s
#define LEAST_KICK_COST 5.0         // or taps would claim every ball for nothing
#define RECHARGE 6.0                // N·s a second for each player …
#define CROWD_RECHARGE 240.0        // … until all of them together get this much
#define SLOWEST_RECHARGE 3.0
#define UNEVEN_SECONDS 3 // long enough to reload a page without anyone changing sides
#define MIN_MATCH_BALLS 5

// Six sides, so that the goals face each other and neither team is favoured.
#define ARENA_SIDES 6

static const struct {
    const char *name, *color, *symbol;
    int goal;
} TEAMS[2] = {
    {"Circles", "#4cc9f0", "●", 0},
    {"Triangles", "#ff5d8f", "▲", ARENA_SIDES / 2},
};

static int balls_for(const Roster *roster) {
    return (int)clamp(roster->listed.count, MIN_MATCH_BALLS, MAX_MATCH_BALLS);
}

// Weightless, so that the balls spread out and no goal is ever downhill.
static World *create_arena(const Roster *roster) {
    Scene scene = scene_default();
    scene.settings.sides = ARENA_SIDES;
    scene.settings.angle = PI - PI / ARENA_SIDES; // wall 0 is on the left
    scene.settings.spin = 0.5;
    scene.settings.gravity = 0;
    scene.settings.air_drag = 0.9;
    scene.settings.balls = balls_for(roster);
    scene.settings.ball_radius = 0.16;
    return world_create(&scene, &(Error){0});
}

static double seconds_played(const Match *match) {
    return (double)match->ticks * TICK_SECONDS;
}

static BucketSize energy_size(const Match *match) {
    return (BucketSize){.rate = match->recharge, .depth = MAX_ENERGY};
}

double match_energy(const Match *match, const Player *player) {
    return bucket_level(&player->energy, energy_size(match), seconds_played(match));
}

static void count_teams(const Roster *roster, int sizes[2]) {
    sizes[0] = sizes[1] = 0;
    const Player *player;
    FOR_EACH_LISTED (player, roster) {
        if (player->team != NO_TEAM) {
            sizes[player->team]++;
        }
    }
}

static void enlist(const Match *match, Roster *roster, Player *player, int team) {
    player->team = team;
    player->goals = 0;
    // Empty, or leaving and joining as someone new would refill it.
    player->energy = (Bucket){.level = 0, .time = seconds_played(match)};
    roster_mark_changed(roster, player);
}

void match_admit(const Match *match, Roster *roster, Player *player) {
    if (player->team == NO_TEAM) {
        int sizes[2];
        count_teams(roster, sizes);
        bool second =
            sizes[0] != sizes[1] ? sizes[1] < sizes[0] : match->scores[1] < match->scores[0];
        enlist(match, roster, player, second);
    }
}

void match_clear_teams(Roster *roster) {
    Player *player;
    TAILQ_FOREACH (player, &roster->away.members, link) {
        player->team = NO_TEAM;
    }
    FOR_EACH_LISTED (player, roster) {
        player->team = NO_TEAM;
        roster_mark_changed(roster, player);
    }
}

// The latest to come are the ones to move.
static void even_teams(Match *match, Roster *roster, int patience) {
    int sizes[2];
    count_teams(roster, sizes);
    int larger = sizes[1] > sizes[0];
    int movers = (sizes[larger] - sizes[!larger]) / 2;
    match->uneven_seconds = movers > 0 ? match->uneven_seconds + 1 : 0;
    if (match->uneven_seconds < patience) {
        return;
    }
    Player *player;
    TAILQ_FOREACH_REVERSE (player, &roster->listed.members, PlayerQueue, link) {
        if (movers > 0 && player->team == larger) {
            player->team = !larger;
            roster_mark_changed(roster, player);
            movers--;
        }
    }
}

// With a crowd at full recharge, no shot would reach a wall before the next kick took the ball.
static void suit_crowd(Match *match, const Roster *roster) {
    double share = CROWD_RECHARGE / fmax(roster->listed.count, 1);
    match->recharge = clamp(round(share * 10) / 10, SLOWEST_RECHARGE, RECHARGE);
}

World *match_start(Match *match, Roster *roster, int seconds) {
    *match = (Match){.phase_ends = COUNTDOWN_SECONDS * TICKS_PER_SECOND, .seconds = seconds};
    Player *player;
    TAILQ_FOREACH (player, &roster->away.members, link) {
        player->team = NO_TEAM;
    }
    // A rematch keeps its teams.
    int newcomers = 0;
    FOR_EACH_LISTED (player, roster) {
        enlist(match, roster, player, player->team != NO_TEAM ? player->team : newcomers++ % 2);
    }
    even_teams(match, roster, 0);
    suit_crowd(match, roster);
    return create_arena(roster);
}

bool match_kick(Match *match, Player *player, int ball, Vec2 impulse, Error *error) {
    if (match->phase != PHASE_PLAYING) {
        return refuse(error, ERROR_WRONG_STATE,
                      match->phase == PHASE_COUNTDOWN ? "wait for the countdown to end"
                                                      : "the match is over");
    }
    double cost = fmax(vec2_length(impulse), LEAST_KICK_COST);
    if (!bucket_take(&player->energy, energy_size(match), cost, seconds_played(match))) {
        return refuse(error, ERROR_NO_ENERGY, "this kick costs %.1f N·s of energy; you have %.1f",
                      cost, match_energy(match, player));
    }
    match->shots[ball - 1] = (Shot){player->badge, player->team, match->ticks + SHOT_TICKS};
    return true;
}

// The first wall that a shot strikes hard decides it, so a ball sent flying at random seldom
// scores.
static void judge(Match *match, const Impact *strike, Roster *roster, ActionLog *actions,
                  int64_t tick) {
    Shot *shot = &match->shots[strike->ball];
    if (shot->expires < match->ticks || strike->speed < GOAL_SPEED) {
        return;
    }
    shot->expires = 0;
    if (strike->wall != TEAMS[!shot->team].goal) {
        return;
    }
    match->scores[shot->team]++;
    Player *scorer = roster_player(roster, shot->by.id);
    if (scorer) {
        scorer->goals++;
    }
    action_log_add(actions, &(Action){.kind = ACTION_GOAL,
                                      .tick = tick,
                                      .by = shot->by,
                                      .ball = strike->ball + 1,
                                      .team = shot->team});
}

static void rank(Match *match, const PlayerList *list) {
    const Player *player;
    TAILQ_FOREACH (player, &list->members, link) {
        int place = TOP_SCORERS;
        while (place > 0 && match->top[place - 1].goals < player->goals) {
            place--;
        }
        if (place < TOP_SCORERS && player->team != NO_TEAM) {
            memmove(&match->top[place + 1], &match->top[place],
                    (TOP_SCORERS - 1 - place) * sizeof(Scorer));
            match->top[place] = (Scorer){player->badge, player->team, player->goals};
        }
    }
}

static void next_phase(Match *match, Roster *roster) {
    if (++match->phase == PHASE_PLAYING) {
        match->phase_ends += (int64_t)match->seconds * TICKS_PER_SECOND;
        Player *player;
        FOR_EACH_LISTED (player, roster) {
            player->energy = (Bucket){.level = MAX_ENERGY, .time = seconds_played(match)};
        }
    } else {
        rank(match, &roster->listed);
        rank(match, &roster->away);
    }
}

bool match_after_tick(Match *match, World *world, Roster *roster, ActionLog *actions,
                      int64_t tick) {
    if (match->phase == PHASE_RESULT) {
        return false;
    }
    match->ticks++;
    ImpactList strikes = world_wall_strikes(world);
    for (int i = 0; i < strikes.count; i++) {
        judge(match, &strikes.items[i], roster, actions, tick);
    }
    if (match->ticks % TICKS_PER_SECOND != 0) {
        return false;
    }

    even_teams(match, roster, UNEVEN_SECONDS);
    suit_crowd(match, roster);
    Settings grown = *world_settings(world);
    if (balls_for(roster) > grown.balls) {
        grown.balls = balls_for(roster);
        world_configure(world, &grown, &(Error){0});
    }
    if (match->ticks == match->phase_ends) {
        next_phase(match, roster);
    }
    return true;
}

static void add_result(const Match *match, cJSON *notice) {
    int lead = match->scores[1] - match->scores[0];
    json_add(notice, "winner", lead ? json_integer(lead > 0) : cJSON_CreateNull());
    cJSON *top = cJSON_AddArrayToObject(notice, "top");
    for (int i = 0; i < TOP_SCORERS && match->top[i].goals > 0; i++) {
        cJSON *scorer = json_append(top, cJSON_CreateObject());
        badge_write(&match->top[i].badge, "id", scorer);
        json_add(scorer, "team", json_integer(match->top[i].team));
        json_add(scorer, "goals", json_integer(match->top[i].goals));
    }
}

cJSON *match_notice(const Match *match, const Roster *roster) {
    cJSON *notice = json_message("match");
    json_add(notice, "phase", json_text(PHASE_NAMES[match->phase]));
    json_add(notice, "remaining",
             json_rounded((double)(match->phase_ends - match->ticks) * TICK_SECONDS, 2));
    cJSON *energy = cJSON_AddObjectToObject(notice, "energy");
    json_add(energy, "max", json_exact(MAX_ENERGY));
    json_add(energy, "recharge", json_exact(match->recharge));
    json_add(energy, "least", json_exact(LEAST_KICK_COST));

    int sizes[2];
    count_teams(roster, sizes);
    cJSON *teams = cJSON_AddArrayToObject(notice, "teams");
    for (int i = 0; i < 2; i++) {
        cJSON *team = json_append(teams, cJSON_CreateObject());
        json_add(team, "name", json_text(TEAMS[i].name));
        json_add(team, "color", json_text(TEAMS[i].color));
        json_add(team, "symbol", json_text(TEAMS[i].symbol));
        json_add(team, "goal", json_integer(TEAMS[i].goal));
        json_add(team, "score", json_integer(match->scores[i]));
        json_add(team, "players", json_integer(sizes[i]));
    }
    if (match->phase == PHASE_RESULT) {
        add_result(match, notice);
    }
    return notice;
}
