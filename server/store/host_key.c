#include "server/store/host_key.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/protocol/json.h"
#include "server/store/private_file.h"

#define KEY_FORMAT 1
#define MAX_KEY_FILE_SIZE (1 << 20)

static bool write_key(const char *path, char *key, Error *error) {
    secret_generate(key);
    Buffer text = {0};
    buffer_printf(&text, "{\"format\":%d,\"key\":\"%s\"}\n", KEY_FORMAT, key);
    bool written = private_file_replace(path, &text, error);
    buffer_free(&text);
    return written;
}

// A syntax error would quote the line that holds the key, so every fault gets the same message.
static bool read_key(const char *path, char *key, Error *error) {
    Buffer text = {0};
    if (!file_read(path, MAX_KEY_FILE_SIZE, &text, error)) {
        buffer_free(&text);
        return false;
    }
    cJSON *json = json_parse(text.text, text.length, NULL, error);
    const char *kept = cJSON_GetStringValue(json_get(json, "key"));
    bool usable = cJSON_GetNumberValue(json_get(json, "format")) == KEY_FORMAT && kept && *kept &&
                  strlen(kept) <= MAX_KEY_LENGTH;
    if (usable) {
        snprintf(key, MAX_KEY_LENGTH + 1, "%s", kept);
    }
    cJSON_Delete(json);
    buffer_free(&text);
    return usable ||
           refuse(error, ERROR_BAD_FIELD,
                  "%s is damaged, or from a newer release; delete it to get a new key", path);
}

bool host_key_keep(const char *folder, char key[MAX_KEY_LENGTH + 1], Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/host-key.json", folder);
    bool kept = access(path.text, F_OK) == 0 ? read_key(path.text, key, error)
                                             : write_key(path.text, key, error);
    buffer_free(&path);
    return kept;
}
