// The floor that the server is measured against: one send() of a ready-made frame to each viewer,
// 30 times a second, and nothing else. It speaks just enough WebSocket for heptagon-load to count
// the frames, so that both have the same readers. Usage: bare-send VIEWERS FRAME_BYTES
#include <arpa/inet.h>
#include <libwebsockets.h> // for SHA-1 and base64 only
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"

#define FRAMES_PER_SECOND 30
#define KEY_HEADER "Sec-WebSocket-Key: "

// Pads `text` with spaces to `size`, which is 126 to 65,535.
static Buffer websocket_message(const char *text, int size) {
    Buffer message = {0};
    buffer_add_bytes(&message, (unsigned char[]){0x81, 126, size >> 8, size & 255}, 4);
    buffer_printf(&message, "%-*s", size, text);
    return message;
}

static int listen_on_loopback(void) {
    struct sockaddr_in place = {AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&place, sizeof place) || listen(listener, SOMAXCONN)) {
        perror("bare-send");
        exit(EXIT_FAILURE);
    }
    getsockname(listener, (struct sockaddr *)&place, &(socklen_t){sizeof place});
    printf("Listening on http://127.0.0.1:%d/\n", ntohs(place.sin_port));
    fflush(stdout);
    return listener;
}

static void shake_hands(int viewer) {
    char request[2048] = "";
    recv(viewer, request, sizeof request - 1, 0);
    const char *key = strstr(request, KEY_HEADER);
    char proof[64];
    int length = snprintf(proof, sizeof proof, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
                          key ? key + strlen(KEY_HEADER) : "");
    unsigned char hash[20];
    lws_SHA1((unsigned char *)proof, length, hash);
    lws_b64_encode_string((char *)hash, sizeof hash, proof, sizeof proof);
    dprintf(viewer,
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Accept: %s\r\n\r\n",
            proof);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: bare-send VIEWERS FRAME_BYTES\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]);
    Buffer welcome = websocket_message("{\"type\":\"welcome\"}", 126);
    Buffer frame = websocket_message("{\"type\":\"frame\",\"tick\":0}", atoi(argv[2]));
    int *viewers = allocate(count, sizeof *viewers);
    int listener = listen_on_loopback();
    close(accept(listener, NULL, NULL)); // heptagon-load knocks once first
    for (int i = 0; i < count; i++) {
        viewers[i] = accept(listener, NULL, NULL);
        shake_hands(viewers[i]);
        send(viewers[i], welcome.text, welcome.length, 0);
    }

    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (;;) { // until the viewers leave, and SIGPIPE ends it
        for (int i = 0; i < count; i++) {
            send(viewers[i], frame.text, frame.length, 0);
        }
        long next = due.tv_nsec + 1000000000 / FRAMES_PER_SECOND;
        due = (struct timespec){due.tv_sec + next / 1000000000, next % 1000000000};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    }
}
