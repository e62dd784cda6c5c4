#include "load/wire.h"

#define FINAL 0x80
#define MASKED 0x80
#define LENGTH_IN_2_BYTES 126
#define LENGTH_IN_8_BYTES 127

// The key and the mask guard proxies against pages in browsers, and need not be random here.
void wire_write_request(Buffer *out, const char *authority, const char *path) {
    buffer_printf(
        out,
        "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: aGVwdGFnb24tbG9hZC0wMQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        path, authority);
}

void wire_write_frame(Buffer *out, Opcode opcode, const char *payload, size_t length) {
    static const uint8_t MASK[4] = {0};
    if (length < LENGTH_IN_2_BYTES) {
        buffer_add_bytes(out, (uint8_t[]){FINAL | opcode, MASKED | length}, 2);
    } else {
        uint8_t header[] = {FINAL | opcode, MASKED | LENGTH_IN_2_BYTES, length >> 8, length & 255};
        buffer_add_bytes(out, header, sizeof header);
    }
    buffer_add_bytes(out, MASK, sizeof MASK);
    buffer_add_bytes(out, payload, length);
}

size_t wire_read_frame(char *bytes, size_t length, WireFrame *frame) {
    const uint8_t *header = (const uint8_t *)bytes;
    if (length < 2) {
        return 0;
    }
    size_t size = header[1] & ~MASKED;
    size_t size_bytes = size == LENGTH_IN_8_BYTES ? 8 : size == LENGTH_IN_2_BYTES ? 2 : 0;
    size_t header_size = 2 + size_bytes;
    if (length < header_size) {
        return 0;
    }
    for (size_t i = 0; i < size_bytes; i++) {
        size = (i ? size << 8 : 0) | header[2 + i];
    }
    *frame = (WireFrame){header[0] & 15, bytes + header_size, size};
    return size <= length - header_size ? header_size + size : 0;
}
