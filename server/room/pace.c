#include "server/room/pace.h"

// A delay this short, as a busy machine causes, is made up for by ticking faster.
#define CATCH_UP_SECONDS 0.1
#define WINDOW_SECONDS 1.0

Pace pace_start(double period, double now) {
    return (Pace){.next_tick = now + period, .window_start = now, .share = 1};
}

double pace_take_tick(Pace *pace, double period, double now) {
    double due = pace->next_tick;
    if (due < now - CATCH_UP_SECONDS) {
        pace->dropped += now - CATCH_UP_SECONDS - due;
        due = now - CATCH_UP_SECONDS;
    }
    pace->next_tick = due + period;

    if (due - pace->window_start >= WINDOW_SECONDS) {
        pace->share = 1 - pace->dropped / (due - pace->window_start);
        pace->window_start = due;
        pace->dropped = 0;
    }
    return due;
}
