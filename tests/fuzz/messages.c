// What the desktop client reads from a server: frames, plain and packed, and every notice.
#include "client/net/message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Message message;
    if (message_read((const char *)data, size, &message, &(Error){0})) {
        message_free(&message);
    }
    return 0;
}
