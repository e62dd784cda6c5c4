#include "load/bot.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/vec2.h"
#include "common/protocol/json.h"

// Parsing thousands of frames a second would cost more than the server spends on sending them.
#define FRAME_START "{\"type\":\"frame\",\"tick\":"

#define KICK_IMPULSE 6.0 // N·s

// At random, so that kicks fall evenly between frames.
static void plan_kick(Bot *bot, const Plan *plan, double now) {
    bot->next_kick = now + random_between(&bot->random, 0, 2 / plan->kick_rate);
    bot->kick_tick = 0;
}

void bot_start_measuring(Bot *bot, const Plan *plan, double now) {
    bot->frames = 0;
    if (bot->kicks) {
        plan_kick(bot, plan, now);
    }
}

void bot_finish_measuring(const Bot *bot, Report *report) {
    if (!bot->has_joined) {
        return;
    }
    double span = bot->last.time - bot->first.time;
    samples_add(&report->frame_rates, bot->frames / report->seconds);
    samples_add(&report->tick_rates,
                bot->frames > 1 ? (bot->last.tick - bot->first.tick) / span : 0);
}

static void hear_frame(Bot *bot, int64_t tick, const Plan *plan, Report *report) {
    bot->last = (Sighting){clock_now(), tick};
    if (bot->frames++ == 0) {
        bot->first = bot->last;
    }
    if (bot->kick_tick > 0 && tick >= bot->kick_tick) {
        samples_add(&report->latencies, 1000 * (bot->last.time - bot->kick_sent));
        plan_kick(bot, plan, bot->kick_sent);
    }
}

static void hear_notice(Bot *bot, const cJSON *json, const Plan *plan, Report *report) {
    const char *type = cJSON_GetStringValue(json_get(json, "type"));
    const cJSON *balls = json_get(json_get(json, "scene"), "balls");
    const cJSON *tick = json_get(json, "tick");
    if (cJSON_IsNumber(balls)) {
        bot->balls = (int)clamp(balls->valuedouble, 1, 1e6);
    }
    if (!type) {
        return;
    }
    if (strcmp(type, "welcome") == 0) {
        report->joined += !bot->has_joined;
        bot->has_joined = true;
    } else if (strcmp(type, "ok") == 0 && cJSON_IsNumber(tick)) {
        bot->kick_tick = (int64_t)tick->valuedouble;
    } else if (strcmp(type, "error") == 0) {
        const char *message = cJSON_GetStringValue(json_get(json, "message"));
        report_note_cause(report, message ? message : "an error");
        if (json_get(json, "id")) {
            report->refused++;
            plan_kick(bot, plan, clock_now());
        }
    }
}

void bot_hear(Bot *bot, const char *text, size_t length, const Plan *plan, Report *report) {
    if (strncmp(text, FRAME_START, strlen(FRAME_START)) == 0) {
        report->frames++;
        report->frame_bytes += length;
        hear_frame(bot, strtoll(text + strlen(FRAME_START), NULL, 10), plan, report);
    } else if (!strstr(text, "\"type\":\"players\"")) {
        cJSON *json = json_parse(text, length, NULL, &(Error){0});
        hear_notice(bot, json, plan, report);
        cJSON_Delete(json);
    }
}

static bool must_greet(const Bot *bot, const Plan *plan) {
    return !bot->has_greeted && (bot->kicks || *plan->link.key);
}

bool bot_wants_to_speak(const Bot *bot, const Plan *plan, double now) {
    return must_greet(bot, plan) || now >= bot->next_kick;
}

static cJSON *greeting(const Bot *bot, const Plan *plan) {
    cJSON *json = json_message("hello");
    json_add(json, "role", json_text(bot->kicks ? "player" : "spectator"));
    if (*plan->link.key) {
        json_add(json, "key", json_text(plan->link.key));
    }
    return json;
}

void bot_speak(Bot *bot, const Plan *plan, Report *report, Buffer *text) {
    if (must_greet(bot, plan)) {
        json_finish(greeting(bot, plan), text);
        bot->has_greeted = true;
        return;
    }
    double direction = random_between(&bot->random, 0, TURN);
    buffer_printf(text, "{\"type\":\"kick\",\"id\":1,\"ball\":%d,\"impulse\":[%.2f,%.2f]}",
                  1 + random_below(&bot->random, bot->balls), KICK_IMPULSE * cos(direction),
                  KICK_IMPULSE * sin(direction));
    report->kicks++;
    bot->kick_sent = clock_now();
    bot->next_kick = INFINITY;
}
