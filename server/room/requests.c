// A message's way through the room: parse, limit, authorise, check, handle, answer.
#include "common/protocol/answer.h"
#include "server/room/notices.h"
#include "server/room/scenes.h"
#include "server/room/ticking.h"

static bool check_rate(Room *room, Request *request) {
    const RoomLimits *limits = &room->def.limits;
    int rate = request->peer->host ? limits->host_commands : limits->guest_commands;
    BucketSize size = {.rate = rate, .depth = 2.0 * rate};
    return bucket_take(&request->peer->commands, size, 1, room->now) ||
           refuse(&request->error, ERROR_RATE_LIMITED, "over %d commands a second; slow down",
                  rate);
}

static bool read_command(Room *room, Request *request, const cJSON *json) {
    const Peer *peer = request->peer;
    Command *command = &request->command;
    if (!command_read_type(json, command, &request->error)) {
        return false;
    }
    if (command->spec->host_only && !peer->host) {
        return refuse(&request->error, ERROR_FORBIDDEN, "only a host may send %s",
                      command->spec->name);
    }
    bool in_arena = room->mode == MODE_MATCH;
    command->values = *(in_arena ? world_settings(room->moment.world) : room_own_settings(room));
    command->watch = peer->watch;
    command->rules = room->rules;
    command->role = peer->player->role == ROLE_CONTROLLER ? ROLE_CONTROLLER : ROLE_PLAYER;
    return command_read(json, false, command, &request->error);
}

static bool carry_out(Room *room, Request *request) {
    const CommandSpec *spec = request->command.spec;
    if (!spec->handle(room, request)) {
        return false;
    }
    room->revision += spec->saved;
    if (spec->on_world) {
        room->last_touch = room->now;
        ticking_interrupt_step(room, request->peer);
    }
    return true;
}

static void answer(Room *room, Request *request, bool done) {
    if (done && !request->id) {
        return;
    }
    if (!done) {
        room->def.output.refused(room->def.output.context, request->error.code);
    }
    cJSON *message = done ? ok_message(request->id, room_showing_tick(room), room->moment.tick)
                          : error_message(request->id, &request->error);
    if (request->shows_energy) {
        json_add(message, "energy",
                 json_rounded(match_energy(&room->match, request->peer->player), 2));
    }
    notice_send(room, request->peer, message);
}

void room_receive(Room *room, PeerId peer, const char *text, size_t length, double now) {
    Request request = {.peer = roster_peer(&room->roster, peer)};
    if (!request.peer || room->deleted) {
        return;
    }
    room->now = now;
    cJSON *json = json_parse_to_depth(text, length, room->def.limits.nesting, NULL, &request.error);
    bool done = json && command_read_id(json, &request.id, &request.error) &&
                check_rate(room, &request) && read_command(room, &request, json) &&
                carry_out(room, &request);
    answer(room, &request, done);
    command_free(&request.command);
    cJSON_Delete(json);
}
