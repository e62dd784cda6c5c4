#include "server/room/own_balls.h"

#include <stdlib.h>

#include "common/base/memory.h"

static void give(Roster *roster, Player *player, int ball) {
    if (player->ball != ball) {
        player->ball = ball;
        roster_mark_changed(roster, player);
    }
}

void own_balls_deal(Roster *roster, int balls) {
    int controllers = 0;
    Player *player;
    FOR_EACH_LISTED (player, roster) {
        if (player->role == ROLE_CONTROLLER) {
            controllers++;
        } else {
            give(roster, player, 0);
        }
    }
    if (controllers == 0) {
        return;
    }

    // Every ball gets `share` owners, and `extras` of them one more. Earlier players keep theirs.
    int share = controllers / balls;
    int extras = controllers % balls;
    int *owners = allocate(balls + 1, sizeof *owners);
    FOR_EACH_LISTED (player, roster) {
        int ball = player->ball <= balls ? player->ball : 0;
        bool keeps = ball > 0 && (owners[ball] < share || (owners[ball] == share && extras > 0));
        if (keeps) {
            extras -= owners[ball]++ == share;
        } else {
            give(roster, player, 0);
        }
    }

    // Fill every ball up to its share, then go round again for the extras.
    int ball = 1;
    FOR_EACH_LISTED (player, roster) {
        if (player->role != ROLE_CONTROLLER || player->ball != 0) {
            continue;
        }
        while (owners[ball] >= share) {
            share += ball == balls;
            ball = ball % balls + 1;
        }
        owners[ball]++;
        give(roster, player, ball);
    }
    free(owners);
}
