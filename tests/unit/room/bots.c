#include "tests/unit/room/bots.h"

#include <string.h>

#include "common/base/random.h"
#include "tests/unit/room/rehearsal.h"

#define TURN_SECONDS 0.05
#define REACTION_TURNS 4
#define AIM_ERROR 0.25 // rad

typedef struct {
    Rehearsal *rehearsal;
    PeerId stage;
    Random random;
    cJSON *seen[REACTION_TURNS]; // the stage's last few frames
} Game;

static double heading_to_goal(const Game *game, const cJSON *frame, int team, int ball) {
    const cJSON *state = cJSON_GetArrayItem(json_get(frame, "balls"), ball - 1);
    if (!state) {
        return 0;
    }
    const Rehearsal *rehearsal = game->rehearsal;
    double goal =
        heard_number(rehearsal, game->stage, team ? "match.teams.0.goal" : "match.teams.1.goal");
    double sides = heard_number(rehearsal, game->stage, "scene.scene.sides");
    double apothem = heard_number(rehearsal, game->stage, "scene.scene.radius") * cos(PI / sides);
    double direction = json_get(frame, "angle")->valuedouble + (goal + 0.5) * TURN / sides;
    return atan2(apothem * sin(direction) - state->child->next->valuedouble,
                 apothem * cos(direction) - state->child->valuedouble);
}

static void take_turn(Game *game, PeerId bot, const Style styles[2], const cJSON *frame) {
    Rehearsal *rehearsal = game->rehearsal;
    int team = (int)heard_number(rehearsal, bot, "you.team");
    int ball = (int)heard_number(rehearsal, bot, "you.ball");
    double heading = random_between(&game->random, 0, TURN);
    double size = random_between(&game->random, 10, 18);
    if (styles[team] == STYLE_HAMMER) {
        ball = 1 + random_below(&game->random,
                                (int)heard_number(rehearsal, game->stage, "scene.scene.balls"));
    } else if (random_between(&game->random, 0, 1) > TURN_SECONDS) {
        return;
    } else if (styles[team] == STYLE_AIM) {
        heading = heading_to_goal(game, frame, team, ball) +
                  random_between(&game->random, -AIM_ERROR, AIM_ERROR);
    }
    say(rehearsal, bot, "'type':'kick','ball':%d,'impulse':[%f,%f]", ball, size * cos(heading),
        size * sin(heading));
}

Outcome play_match(int players, Style first_team, Style second_team, int seconds, uint64_t seed) {
    Rehearsal *rehearsal = rehearsal_create();
    Game game = {.rehearsal = rehearsal, .stage = arrive_as_host(rehearsal), .random = {seed}};
    for (int i = 0; i < players; i++) {
        arrive_as_controller(rehearsal);
    }
    say(rehearsal, game.stage, "'type':'mode','mode':'match','seconds':%d", seconds);

    const Style styles[2] = {first_team, second_team};
    for (int turn = 0; !heard(rehearsal, game.stage, "match.winner"); turn++) {
        pass_time(rehearsal, TURN_SECONDS);
        cJSON **oldest = &game.seen[turn % REACTION_TURNS];
        bool playing = strcmp(heard_text(rehearsal, game.stage, "match.phase"), "playing") == 0;
        // Who acts first goes round, since the last kick on a ball owns the shot.
        for (int i = 0; playing && i < players; i++) {
            take_turn(&game, game.stage + 1 + (i + turn) % players, styles, *oldest);
        }
        cJSON_Delete(*oldest);
        *oldest = cJSON_Duplicate(heard(rehearsal, game.stage, "frame"), true);
    }

    Outcome outcome = {{(int)heard_number(rehearsal, game.stage, "match.teams.0.score"),
                        (int)heard_number(rehearsal, game.stage, "match.teams.1.score")}};
    for (int i = 0; i < REACTION_TURNS; i++) {
        cJSON_Delete(game.seen[i]);
    }
    rehearsal_destroy(rehearsal);
    return outcome;
}
