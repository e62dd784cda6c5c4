// The event loop. It is libuv's, which libwebsockets can share: its own polls every socket each
// time round.
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/memory.h"
#include "server/net/connection.h"
#include "server/net/http.h"
#include "server/net/request.h"

#define OWN_FILES 64     // descriptors kept from clients, so that saving never lacks one
#define HTTP_FILES 64    // the fewest left for pages when every WebSocket is taken
#define ACCEPT_BATCH 256 // so that a stampede cannot hold up the frames
#define PATROL_MS 250    // each round visits a share of the connections, to spread the pings
#define PATROL_SHARES 4
#define STAMPEDE 250         // connections
#define LOOK_AHEAD 16        // connections
#define CATCH_UP_WRITES 4000 // about 20 ms of sending
#define FAREWELL_MS 1000     // for clients to hear that the server is stopping
#define WARNING_PERIOD 10    // s

NetLimits net_default_limits(void) {
    return (NetLimits){.connections = 10000,
                       .guest_message = 8 << 10,
                       .host_message = 16 << 20,
                       .backlog = 8 << 20,
                       .buffers = 512,
                       .handshake_time = 10,
                       .ping_time = 30};
}

bool net_may_warn(Net *net) {
    double now = clock_now();
    if (now - net->last_warning < WARNING_PERIOD) {
        return false;
    }
    net->last_warning = now;
    return true;
}

static int on_socket_event(struct lws *socket, enum lws_callback_reasons event, void *connection,
                           void *data, size_t length) {
    switch (event) {
    case LWS_CALLBACK_HTTP:
        return http_serve(socket);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_confirm_upgrade(socket, data);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        connection_writable(connection);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
        connection_open(connection, socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        connection_receive(connection, data, length);
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
        connection_receive_pong(connection);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        connection_peer_closes(connection);
        return 0;
    case LWS_CALLBACK_CLOSED:
        connection_closed(connection);
        return 0;
    default:
        return 0;
    }
}

static void accept_arrivals(uv_poll_t *handle, int status, int events) {
    (void)status, (void)events;
    Net *net = handle->loop->data;
    for (int i = 0, socket; i < ACCEPT_BATCH && (socket = listener_accept(&net->def.listener)) >= 0;
         i++) {
        // The kernel hands out the lowest free descriptor, so a high one means that few are left.
        if (socket < net->file_limit - OWN_FILES) {
            lws_adopt_socket_vhost(net->vhost, socket);
        } else {
            host_count_refusal(net->host, ERROR_FULL);
            close(socket);
        }
    }
}

static size_t count_recipients(const DeliveryQueue *mail) {
    size_t count = 0;
    const Delivery *delivery;
    STAILQ_FOREACH(delivery, mail, link) {
        count += delivery->peer_count;
    }
    return count;
}

static void deliver_mail(uv_async_t *handle) {
    Net *net = handle->loop->data;
    DeliveryQueue mail = STAILQ_HEAD_INITIALIZER(mail);
    host_collect(net->host, &mail);
    net->is_swamped = count_recipients(&mail) > CATCH_UP_WRITES;
    for (Delivery *delivery; (delivery = STAILQ_FIRST(&mail));) {
        STAILQ_REMOVE_HEAD(&mail, link);
        for (size_t i = 0; i < delivery->peer_count; i++) {
            if (i + LOOK_AHEAD < delivery->peer_count) {
                connection_prefetch(net, delivery->peers[i + LOOK_AHEAD]);
            }
            Connection *connection = connection_find(net, delivery->peers[i]);
            if (connection) {
                connection_deliver(connection, delivery);
            }
        }
        delivery_release(delivery);
    }
}

void net_wake(void *context) {
    uv_async_send(&((Net *)context)->mail);
}

// Runs just before the loop sleeps.
static void settle(uv_prepare_t *handle) {
    Net *net = handle->loop->data;
    for (size_t i = 0; i < net->unsettled_count; i++) {
        if (i + 2 < net->unsettled_count) {
            connection_prefetch(net, net->unsettled[i + 2]);
            connection_prefetch_socket(net, net->unsettled[i + 1]);
        }
        Connection *connection = connection_find(net, net->unsettled[i]);
        if (connection) {
            connection_settle(connection);
        }
    }
    net->unsettled_count = 0;
    if (net->stopping && net->connection_count == 0) {
        uv_stop(&net->loop);
    }
}

// A crowd's requests and welcomes take more memory than its connections, and once freed they lie
// between those, where the allocator would keep them.
static void trim_after_stampede(Net *net) {
    bool is_over = net->connections_made == net->made_by_last_patrol;
    if (is_over && net->connections_made - net->made_by_last_trim >= STAMPEDE) {
        malloc_trim(0);
        net->made_by_last_trim = net->connections_made;
    }
    net->made_by_last_patrol = net->connections_made;
}

static void patrol(uv_timer_t *handle) {
    Net *net = handle->loop->data;
    trim_after_stampede(net);
    double now = clock_now();
    net->patrol_share = (net->patrol_share + 1) % PATROL_SHARES;
    for (int i = net->patrol_share; i < net->file_limit; i += PATROL_SHARES) {
        if (net->connections[i]) {
            connection_patrol(net->connections[i], now);
        }
    }
}

// Stopping

static void close_listener(uv_handle_t *handle) {
    close(((Net *)handle->loop->data)->def.listener.socket);
}

static void give_up_waiting(uv_timer_t *handle) {
    uv_stop(handle->loop);
}

static void begin_to_stop(uv_signal_t *handle, int number) {
    Net *net = handle->loop->data;
    if (net->stopping) {
        return;
    }
    log_info("stopping on SIG%s, with %d connected", sigabbrev_np(number), net->connection_count);
    net->stopping = true;
    uv_close((uv_handle_t *)&net->arrivals, close_listener);
    for (int i = 0; i < net->file_limit; i++) {
        if (net->connections[i]) {
            connection_dismiss(net->connections[i],
                               &(Error){ERROR_STOPPING, "the server is stopping"});
        }
    }
    uv_timer_start(&net->patrol, give_up_waiting, FAREWELL_MS, 0);
}

void net_run(Net *net, Host *host) {
    net->host = host;
    uv_poll_start(&net->arrivals, UV_READABLE, accept_arrivals);
    uv_prepare_start(&net->settler, settle);
    uv_timer_start(&net->patrol, patrol, PATROL_MS, PATROL_MS);
    uv_run(&net->loop, UV_RUN_DEFAULT);
    for (int i = 0; i < net->file_limit; i++) {
        if (net->connections[i]) {
            connection_closed(net->connections[i]);
        }
    }
}

void net_destroy(Net *net) {
    if (!net->stopping) {
        uv_close((uv_handle_t *)&net->arrivals, close_listener);
    }
    uv_close((uv_handle_t *)&net->mail, NULL);
    uv_close((uv_handle_t *)&net->settler, NULL);
    uv_close((uv_handle_t *)&net->patrol, NULL);
    for (size_t i = 0; i < COUNT_OF(net->signals); i++) {
        uv_close((uv_handle_t *)&net->signals[i], NULL);
    }
    // On a shared loop the first call starts closing its handles, and the second frees the rest
    // unless it has already cleared our pointer.
    lws_context_destroy(net->context);
    uv_run(&net->loop, UV_RUN_DEFAULT);
    lws_context_destroy(net->context);
    uv_loop_close(&net->loop);
    assets_destroy(net->assets);
    free(net->connections);
    free(net->unsettled);
    free(net);
}

// Starting

// Asks for twice the connections, since pages and handshakes need descriptors too. libwebsockets
// sizes its tables by this limit, so it is set before that starts, and no higher than needed.
static int set_file_limit(NetLimits *limits) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t wanted = 2 * (rlim_t)limits->connections + 1024;
    files.rlim_cur = wanted < files.rlim_max ? wanted : files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    int possible = (int)files.rlim_cur - OWN_FILES - HTTP_FILES;
    if (possible < limits->connections) {
        log_warning("the open-file limit of %d allows only %d connections; raise it with ulimit -n",
                    (int)files.rlim_cur, possible);
        limits->connections = possible;
    }
    return (int)files.rlim_cur;
}

static void catch_signals(Net *net) {
    static const int STOPPING[COUNT_OF(net->signals)] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGPIPE, SIG_IGN);
    bool is_under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    for (size_t i = 0; i < COUNT_OF(STOPPING); i++) {
        uv_signal_init(&net->loop, &net->signals[i]);
        if (STOPPING[i] != SIGHUP || !is_under_nohup) {
            uv_signal_start(&net->signals[i], begin_to_stop, STOPPING[i]);
        }
    }
}

static void log_library_error(int level, const char *line) {
    (void)level;
    log_warning("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool start_library(Net *net, Error *error) {
    static const struct lws_protocols PROTOCOLS[] = {
        {.name = "heptagon",
         .callback = on_socket_event,
         .per_session_data_size = sizeof(Connection),
         .rx_buffer_size = 2048,     // each connection has one
         .tx_packet_size = 1 << 30}, // a longer write would be cut, and the rest copied
        {0},
    };
    static const lws_retry_bo_t NO_PINGS = {0};
    const NetDef *def = &net->def;
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   (def->tls_key ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = net->loops,
        .pcontext = &net->context,
        .user = net,
        .uid = -1,
        .gid = -1,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .retry_and_idle_policy = &NO_PINGS,
        .timeout_secs = def->limits.handshake_time,
        .timeout_secs_ah_idle = def->limits.handshake_time,
        .max_http_header_data = MAX_HEADER_BYTES,
        .ssl_cert_filepath = def->tls_certificate,
        .ssl_private_key_filepath = def->tls_key,
        .alpn = "http/1.1", // HTTP/2 has no flow control there, nor writes outside the callback
    };
    lws_set_log_level(LLL_ERR, log_library_error);
    net->context = lws_create_context(&info);
    net->vhost = net->context ? lws_create_vhost(net->context, &info) : NULL;
    lws_set_log_level(0,
                      NULL); // from here on its errors are about clients, who could flood the log
    if (!net->context) {
        return refuse(error, ERROR_IO, "libwebsockets cannot start; it needs its libuv plugin");
    }
    return net->vhost ||
           refuse(error, ERROR_IO,
                  "--tls-cert and --tls-key must be a certificate and its key, in PEM");
}

static bool check_readable(const char *flag, const char *path, Error *error) {
    return !path || access(path, R_OK) == 0 ||
           refuse(error, ERROR_IO, "%s %s: %s", flag, path, strerror(errno));
}

Net *net_create(const NetDef *def, Error *error) {
    // libwebsockets would start without them, and wait for the files to appear.
    if (!check_readable("--tls-cert", def->tls_certificate, error) ||
        !check_readable("--tls-key", def->tls_key, error)) {
        return NULL;
    }
    Net *net = allocate(1, sizeof *net);
    *net = (Net){.def = *def, .loops = {&net->loop}, .last_warning = -INFINITY};
    net->assets = assets_create();
    net->file_limit = set_file_limit(&net->def.limits);
    net->connections = allocate(net->file_limit, sizeof(Connection *));

    uv_loop_init(&net->loop);
    net->loop.data = net;
    uv_poll_init(&net->loop, &net->arrivals, def->listener.socket);
    uv_async_init(&net->loop, &net->mail, deliver_mail);
    uv_prepare_init(&net->loop, &net->settler);
    uv_timer_init(&net->loop, &net->patrol);
    catch_signals(net);
    if (!start_library(net, error)) {
        net_destroy(net);
        return NULL;
    }
    return net;
}
