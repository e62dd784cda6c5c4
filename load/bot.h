// One simulated client: what it makes of messages, and what it says. It has no socket.
#pragma once

#include "common/base/random.h"
#include "load/report.h"

typedef struct {
    double time; // s
    int64_t tick;
} Sighting;

typedef struct {
    bool kicks;
    bool has_joined, has_greeted;
    int balls;
    Random random;

    int frames;
    Sighting first, last;

    double next_kick;  // s; INFINITY while a kick is on its way
    double kick_sent;  // s
    int64_t kick_tick; // the first that shows it; 0 until its `ok`
} Bot;

// Forgets all that it has seen, and starts to kick.
void bot_start_measuring(Bot *bot, const Plan *plan, double now);
void bot_finish_measuring(const Bot *bot, Report *report);

// `text` is followed by a NUL.
void bot_hear(Bot *bot, const char *text, size_t length, const Plan *plan, Report *report);

bool bot_wants_to_speak(const Bot *bot, const Plan *plan, double now);

// Adds the command that it wants to send.
void bot_speak(Bot *bot, const Plan *plan, Report *report, Buffer *text);
