#include "server/net/http.h"

#include <string.h>

#include "common/base/log.h"
#include "server/host/metrics.h"
#include "server/net/qr.h"
#include "server/net/request.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

// The page makes its own downloads, pictures and video, hence blob: and data:. Safari before 15.4
// does not count a socket as 'self'.
#define PAGE_POLICY                                                                                \
    "Content-Security-Policy: default-src 'self' blob: data:; script-src 'self'; "                 \
    "connect-src 'self' blob: data: ws: wss:; object-src 'none'; base-uri 'none'\r\n"              \
    "Referrer-Policy: no-referrer\r\n"

typedef struct {
    struct lws *socket;
    Net *net;
    Header path; // "" unless the method is GET or HEAD
    Header host, origin;
    bool is_head;
    bool is_last; // on its connection
} Exchange;

typedef struct {
    const char *status;
    const char *media_type; // NULL for a response with no body
    const char *headers;    // whole lines, or NULL
    const char *body;
    size_t length;
} Response;

static Exchange exchange_start(struct lws *socket) {
    bool is_head = lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) > 0;
    return (Exchange){
        .socket = socket,
        .net = net_of(socket),
        .path = request_header(socket, is_head ? WSI_TOKEN_HEAD_URI : WSI_TOKEN_GET_URI),
        .host = request_header(socket, WSI_TOKEN_HOST),
        .origin = request_header(socket, WSI_TOKEN_ORIGIN),
        .is_head = is_head,
    };
}

static bool is_for(const Exchange *exchange, const char *path) {
    return strcmp(exchange->path.text, path) == 0;
}

// One write: libwebsockets keeps whatever the socket will not take yet. False if it has broken.
static bool respond(const Exchange *exchange, Response response) {
    Buffer text = {0};
    buffer_printf(&text, "%*sHTTP/1.1 %s\r\nCache-Control: no-cache\r\n%s", (int)LWS_PRE, "",
                  response.status, response.headers ? response.headers : "");
    if (response.media_type) {
        buffer_printf(&text,
                      "Content-Type: %s\r\nContent-Length: %zu\r\n"
                      "X-Content-Type-Options: nosniff\r\n",
                      response.media_type, response.length);
    }
    buffer_add(&text, exchange->is_last ? "Connection: close\r\n\r\n" : "\r\n");
    if (response.media_type && !exchange->is_head) {
        buffer_add_bytes(&text, response.body, response.length);
    }
    int written = lws_write(exchange->socket, (unsigned char *)text.text + LWS_PRE,
                            text.length - LWS_PRE, LWS_WRITE_HTTP_FINAL);
    buffer_free(&text);
    return written >= 0;
}

static bool respond_with_line(const Exchange *exchange, const char *status, const char *headers,
                              const char *line) {
    Buffer body = {0};
    buffer_printf(&body, "%s\n", line);
    bool sent = respond(exchange, (Response){status, PLAIN_TEXT, headers, body.text, body.length});
    buffer_free(&body);
    return sent;
}

static bool forbid(const Exchange *exchange, const char *header, const char *value,
                   const char *reason) {
    host_count_refusal(exchange->net->host, ERROR_FORBIDDEN);
    if (net_may_warn(exchange->net)) {
        log_warning("refused a request with %s: %.100s. %s", header, value, reason);
    }
    return respond_with_line(exchange, "403 Forbidden", NULL, reason);
}

static bool accepts_gzip(const Exchange *exchange) {
    Header accepted = request_header(exchange->socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    const char *gzip = strcasestr(accepted.text, "gzip");
    if (!gzip) {
        return false;
    }
    const char *weight = memchr(gzip, '=', strcspn(gzip, ","));
    return !weight || strtod(weight + 1, NULL) > 0;
}

static bool serve_asset(const Exchange *exchange, const Asset *asset) {
    Buffer headers = {0};
    buffer_printf(&headers, "ETag: %s\r\nVary: Accept-Encoding\r\n%s", asset->etag,
                  strstr(asset->media_type, "html") ? PAGE_POLICY : "");
    Response response = {"200 OK", asset->media_type, NULL, asset->plain.text, asset->plain.length};
    if (strstr(request_header(exchange->socket, WSI_TOKEN_HTTP_IF_NONE_MATCH).text, asset->etag)) {
        response = (Response){"304 Not Modified"};
    } else if (accepts_gzip(exchange)) {
        buffer_add(&headers, "Content-Encoding: gzip\r\n");
        response.body = asset->gzipped.text;
        response.length = asset->gzipped.length;
    }
    response.headers = headers.text;
    bool sent = respond(exchange, response);
    buffer_free(&headers);
    return sent;
}

// Any page may show the code, since it holds nothing but the guest link.
static bool serve_qr_code(const Exchange *exchange) {
    Join join;
    Error error;
    if (!request_read_join(exchange->socket, &join, &error)) {
        return respond_with_line(exchange, "400 Bad Request", NULL, error.message);
    }
    bool is_allowed = access_allows_origin(&exchange->net->def.access, exchange->origin.text,
                                           exchange->host.text);
    const char *headers =
        is_allowed ? "Vary: Origin\r\nAccess-Control-Allow-Origin: *\r\n" : "Vary: Origin\r\n";
    Buffer link = {0};
    Buffer svg = {0};
    room_link_write(&link, exchange->net->def.main_link, join.room);
    qr_write_svg(&svg, link.text);
    bool sent =
        respond(exchange, (Response){"200 OK", "image/svg+xml", headers, svg.text, svg.length});
    buffer_free(&svg);
    buffer_free(&link);
    return sent;
}

static bool serve_metrics(const Exchange *exchange) {
    const Net *net = exchange->net;
    const Traffic *traffic = &net->traffic;
    Buffer text = {0};
    metric_write(&text, "viewers", "Open WebSockets", net->connection_count);
    metric_write(&text, "connections_total", "WebSockets opened", net->connections_made);
    metric_write(&text, "timeouts_total", "WebSockets dropped for silence", traffic->timeouts);
    metric_write(&text, "frames_sent_total", "Frames sent", traffic->frames_sent);
    metric_write(&text, "frames_skipped_total", "Frames replaced by a newer one while unsent",
                 traffic->frames_skipped);
    metric_write(&text, "sent_bytes_total", "Bytes of messages sent", traffic->bytes_sent);
    metric_write(&text, "commands_total", "Messages received", traffic->messages_received);
    metric_write(&text, "buffered_bytes", "Unsent replies and partly received messages",
                 net->held_bytes);
    host_write_metrics(net->host, &text);
    bool sent = respond(exchange, (Response){"200 OK", "text/plain; version=0.0.4; charset=utf-8",
                                             NULL, text.text, text.length});
    buffer_free(&text);
    return sent;
}

static bool route(const Exchange *exchange) {
    if (!access_allows_host(&exchange->net->def.access, exchange->host.text)) {
        return forbid(
            exchange, "Host", exchange->host.text,
            "This server answers to localhost only; behind a proxy it needs --public-url.");
    }
    if (!*exchange->path.text) {
        return respond_with_line(exchange, "405 Method Not Allowed", "Allow: GET, HEAD\r\n",
                                 "Use GET or HEAD.");
    }
    if (is_for(exchange, "/healthz")) {
        return respond_with_line(exchange, "200 OK", NULL, "ok");
    }
    if (is_for(exchange, "/metrics")) {
        return serve_metrics(exchange);
    }
    if (is_for(exchange, "/qr.svg")) {
        return serve_qr_code(exchange);
    }
    if (is_for(exchange, "/ws")) {
        return respond_with_line(exchange, "426 Upgrade Required", "Upgrade: websocket\r\n",
                                 "This is a WebSocket. A proxy must pass on the Upgrade header.");
    }
    const char *file = is_for(exchange, "/") ? "index.html" : exchange->path.text + 1;
    const Asset *asset = assets_find(exchange->net->assets, file);
    return asset ? serve_asset(exchange, asset)
                 : respond_with_line(exchange, "404 Not Found", NULL, "There is no such page.");
}

int http_serve(struct lws *socket) {
    Exchange exchange = exchange_start(socket);
    exchange.is_last = !*exchange.path.text; // another method's body is not worth reading
    bool goes_on = route(&exchange) && !exchange.is_last;
    return goes_on && lws_http_transaction_completed(socket) == 0 ? 0 : -1;
}

int http_confirm_upgrade(struct lws *socket, const char *protocol) {
    Exchange exchange = exchange_start(socket);
    exchange.is_last = true;
    const Access *access = &exchange.net->def.access;
    if (strcasecmp(protocol, "websocket") != 0 || !is_for(&exchange, "/ws") ||
        !access_allows_host(access, exchange.host.text)) {
        route(&exchange);
    } else if (!access_allows_origin(access, exchange.origin.text, exchange.host.text)) {
        forbid(&exchange, "Origin", exchange.origin.text,
               "A page from another origin may connect only with --allow-origin.");
    } else {
        return 0;
    }
    return -1;
}
