#include "client/net/commands.h"

#define DECIMALS 4

static cJSON *with(cJSON *command, const char *name, cJSON *value) {
    json_add(command, name, value);
    return command;
}

cJSON *make_command(const char *type) {
    return with(json_message(type), "id", json_text(type));
}

cJSON *make_kick(int ball_index, Vec2 impulse) {
    // Rounding must not take the strongest kick past the limit.
    double most = MAX_KICK - pow(10, -DECIMALS);
    impulse = vec2_scale(impulse, most / fmax(vec2_length(impulse), most));
    cJSON *pair = cJSON_CreateArray();
    json_append(pair, json_rounded(impulse.x, DECIMALS));
    json_append(pair, json_rounded(impulse.y, DECIMALS));
    return with(with(make_command("kick"), "ball", json_integer(ball_index + 1)), "impulse", pair);
}

cJSON *make_pull(Vec2 point, double strength) {
    cJSON *pull = make_command("pull");
    json_add(pull, "x", json_rounded(point.x, DECIMALS));
    json_add(pull, "y", json_rounded(point.y, DECIMALS));
    json_add(pull, "strength", json_rounded(strength, DECIMALS));
    return pull;
}

cJSON *make_set(const Setting *setting) {
    cJSON *values = cJSON_CreateObject();
    cJSON_AddItemToObject(values, setting->name,
                          setting->is_auto ? json_text("auto") : json_exact(setting->value));
    return with(make_command("set"), "values", values);
}

cJSON *make_load(const char *preset) {
    return with(make_command("load"), "preset", json_text(preset));
}

cJSON *make_mode(Mode mode) {
    return with(make_command("mode"), "mode", json_text(MODE_NAMES[mode]));
}

cJSON *make_watch(const Watch *watch) {
    cJSON *command = make_command("watch");
    json_add(command, "rate", json_integer(watch->rate));
    json_add(command, "frames", json_text(watch->frames == FRAMES_PACKED ? "packed" : "plain"));
    json_add(command, "stats", cJSON_CreateBool(watch->stats));
    json_add(command, "notices", json_text(watch->notices == NOTICES_FULL ? "full" : "normal"));
    return command;
}
