// The commands that this client sends, ready for connection_send. Each has an id, so that its
// refusal is never taken for the server's reason to close the socket.
#pragma once

#include "client/net/message.h"

// One with no members, such as "pause".
cJSON *make_command(const char *type);

cJSON *make_kick(int ball_index, Vec2 impulse);
cJSON *make_pull(Vec2 point, double strength);
cJSON *make_set(const Setting *setting);
cJSON *make_load(const char *preset);
cJSON *make_mode(Mode mode);
cJSON *make_watch(const Watch *watch);
