#include "server/offline/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/scene_json.h"
#include "common/scene/parameters.h"
#include "server/room/world_frame.h"

#define RECORDING_FORMAT 1

const char *const REPORT_FORMATS[] = {"summary", "csv", "jsonl", NULL};

static void print_line(Report *report, cJSON *json) {
    buffer_clear(&report->text);
    json_finish(json, &report->text);
    puts(report->text.text);
}

static void print_rows(Report *report, const Frame *frame) {
    if (report->frames == 0) {
        puts("tick,time,wall_angle,ball,x,y,vx,vy,angle,spin");
    }
    char shared[3 * NUMBER_SIZE];
    char *end = write_integer(shared, frame->tick);
    *end++ = ',';
    end = write_exact(end, frame->time);
    *end++ = ',';
    end = write_exact(end, frame->angle);
    *end++ = ',';

    buffer_clear(&report->text);
    for (int i = 0; i < frame->settings->balls; i++) {
        const BallState *ball = &frame->balls[i];
        const double cells[] = {ball->x, ball->y, ball->vx, ball->vy, ball->angle, ball->spin};
        buffer_add_bytes(&report->text, shared, end - shared);
        char *out = buffer_open(&report->text, (COUNT_OF(cells) + 1) * NUMBER_SIZE);
        out = write_integer(out, i + 1);
        for (size_t k = 0; k < COUNT_OF(cells); k++) {
            *out++ = ',';
            out = write_exact(out, cells[k]);
        }
        *out++ = '\n';
        buffer_close(&report->text, out);
    }
    fwrite(report->text.text, 1, report->text.length, stdout);
}

static void print_frame(Report *report, World *world, const Frame *frame) {
    if (report->frames == 0) {
        cJSON *header = json_message("recording");
        json_add(header, "format", json_integer(RECORDING_FORMAT));
        print_line(report, header);
    }
    if (!settings_equal(&report->described, frame->settings)) {
        report->described = *frame->settings;
        cJSON *scene = json_message("scene");
        add_scene_members(scene, frame->settings, world_ball_radius(world));
        print_line(report, scene);
    }
    cJSON *head = frame_head(frame, ENCODING_EXACT);
    frame_add_world_stats(head, world);
    impact_log_write(&report->impacts, MAX_IMPACTS, head);
    report->impacts.count = 0;
    frame_write_body(frame, ENCODING_EXACT, &report->body);
    frame_finish(head, &report->body, &report->text);
    puts(report->text.text);
}

static void print_summary(Report *report, World *world, int64_t tick) {
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, world_hash(world));
    Ledger ledger = world_ledger(world);
    Diagnostics diagnostics = world_diagnostics(world);

    cJSON *summary = cJSON_CreateObject();
    json_add(summary, "ticks", json_integer(tick));
    json_add(summary, "time", json_exact(world_time(world)));
    json_add(summary, "wall_angle", json_exact(world_wall_angle(world)));
    json_add(summary, "balls", json_integer(world_settings(world)->balls));
    json_add(summary, "ball_radius", json_exact(world_ball_radius(world)));
    json_add(summary, "hash", json_text(hash));
    json_add(summary, "energy", ledger_to_json(&ledger));
    json_add(summary, "diagnostics", diagnostics_to_json(&diagnostics));
    print_line(report, summary);
}

void report_note_tick(Report *report, World *world, int64_t tick) {
    if (report->format == FORMAT_JSONL) {
        impact_log_add(&report->impacts, world_impacts(world), tick);
    }
}

void report_state(Report *report, World *world, int64_t tick, int64_t epoch) {
    if (report->format == FORMAT_SUMMARY) {
        return;
    }
    Frame frame = frame_of_world(world, tick, epoch);
    if (report->format == FORMAT_CSV) {
        print_rows(report, &frame);
    } else {
        print_frame(report, world, &frame);
    }
    report->frames++;
}

void report_finish(Report *report, World *world, int64_t tick) {
    if (report->format == FORMAT_SUMMARY) {
        print_summary(report, world, tick);
    } else if (report->format == FORMAT_JSONL) {
        cJSON *end = json_message("end");
        json_add(end, "frames", json_integer(report->frames));
        print_line(report, end);
    }
}

void report_free(Report *report) {
    buffer_free(&report->body);
    buffer_free(&report->text);
}
