// Plays two-minute matches between bots, and prints the mean scores: for tuning the rules.
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/unit/room/bots.h"

#define MATCHES 8

static void print_mean_score(int players, Style opponent) {
    double means[2] = {0};
    for (int seed = 0; seed < MATCHES; seed++) {
        Outcome outcome = play_match(players, STYLE_AIM, opponent, 120, seed);
        means[0] += (double)outcome.scores[0] / MATCHES;
        means[1] += (double)outcome.scores[1] / MATCHES;
    }
    printf(" %.0f : %.0f |", means[0], means[1]);
}

int main(void) {
    const int crowds[] = {2, 20, 200};
    puts("| Players | Aim : aim | Aim : random | Aim : hammering |\n|---|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        printf("| %d |", crowds[i]);
        for (Style opponent = STYLE_AIM; opponent <= STYLE_HAMMER; opponent++) {
            print_mean_score(crowds[i], opponent);
        }
        putchar('\n');
    }
    return 0;
}
