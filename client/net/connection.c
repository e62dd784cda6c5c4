#include "client/net/connection.h"

#include <libwebsockets.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/trust.h"
#include "common/base/clock.h"
#include "common/base/memory.h"

#define BEAT_SECONDS 1.0
#define CONNECT_SECONDS 5
#define OUTBOX_DEPTH 64 // when it is full, further commands are dropped
#define READ_SIZE (64 << 10)

// Counted in beats, not in time, so that a process that was suspended does not take its own
// silence for the server's.
#define SILENT_BEATS 6

// What belongs to one socket.
typedef struct {
    bool active; // from the start of connecting until its end has been dealt with
    struct lws *open_socket;
    Buffer incoming;
    int silent_beats;
    double ping_sent; // 0 when none is unanswered
    int close_status;
    Error failure; // the first thing that went wrong at our end
} Attempt;

struct Connection {
    // The network thread's own.
    struct lws_context *context;
    SSL_CTX *tls;
    lws_sorted_usec_list_t timer; // the next beat, or the next try
    Session session;
    Attempt attempt;
    int attempts;

    pthread_t thread;
    atomic_bool stopping;

    pthread_mutex_t lock; // guards the rest
    Inbox inbox;
    Buffer outbox[OUTBOX_DEPTH]; // oldest first; each text follows LWS_PRE bytes for the header
    int outbox_count;
    ConnectionStatus status;
};

// Call with the lock held.
static bool outbox_put(Connection *connection, cJSON *command) {
    if (connection->outbox_count == OUTBOX_DEPTH) {
        cJSON_Delete(command);
        return false;
    }
    Buffer *text = &connection->outbox[connection->outbox_count++];
    *text = (Buffer){0};
    buffer_add_bytes(text, (char[LWS_PRE]){0}, LWS_PRE);
    json_finish(command, text);
    return true;
}

static bool outbox_take(Connection *connection, Buffer *text) {
    pthread_mutex_lock(&connection->lock);
    bool any = connection->outbox_count > 0;
    if (any) {
        *text = connection->outbox[0];
        memmove(connection->outbox, connection->outbox + 1,
                --connection->outbox_count * sizeof *text);
    }
    pthread_mutex_unlock(&connection->lock);
    return any;
}

static void say(Connection *connection, cJSON *command) {
    pthread_mutex_lock(&connection->lock);
    outbox_put(connection, command);
    pthread_mutex_unlock(&connection->lock);
    lws_callback_on_writable(connection->attempt.open_socket);
}

static bool write_next(Connection *connection, struct lws *socket) {
    Buffer text;
    if (!outbox_take(connection, &text)) {
        return true;
    }
    int written =
        lws_write(socket, (uint8_t *)text.text + LWS_PRE, text.length - LWS_PRE, LWS_WRITE_TEXT);
    buffer_free(&text);
    lws_callback_on_writable(socket);
    return written >= 0;
}

static void schedule(Connection *connection, sul_cb_t action, double seconds) {
    lws_sul_schedule(connection->context, 0, &connection->timer, action,
                     (lws_usec_t)(seconds * LWS_US_PER_SEC) + 1);
}

static void fail(Attempt *attempt, const char *cause) {
    if (attempt->failure.code == ERROR_NONE) {
        refuse(&attempt->failure, ERROR_IO, "%s", cause);
    }
}

static void beat(lws_sorted_usec_list_t *timer) {
    Connection *connection = lws_container_of(timer, Connection, timer);
    Attempt *attempt = &connection->attempt;
    if (++attempt->silent_beats > SILENT_BEATS) {
        fail(attempt, "the server has stopped answering");
        lws_set_timeout(attempt->open_socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return;
    }
    if (attempt->ping_sent == 0 || attempt->silent_beats > 1) {
        cJSON *ping = json_message("ping");
        json_add(ping, "id", json_text(PING_ID));
        attempt->ping_sent = clock_now();
        say(connection, ping);
    }
    schedule(connection, beat, BEAT_SECONDS);
}

static void try_to_connect(lws_sorted_usec_list_t *timer);

static void end_attempt(Connection *connection) {
    Attempt *attempt = &connection->attempt;
    Session *session = &connection->session;
    if (!attempt->active) {
        return;
    }
    fail(attempt, attempt->open_socket   ? "the connection was lost"
                  : session->link.secure ? "no https server answers there"
                                         : "no server answers there");
    double delay = session_drop(session, attempt->close_status, attempt->failure.message);
    buffer_free(&attempt->incoming);
    *attempt = (Attempt){0};

    pthread_mutex_lock(&connection->lock);
    connection->status.state = session->state;
    connection->status.trouble = session->trouble;
    while (connection->outbox_count > 0) {
        buffer_free(&connection->outbox[--connection->outbox_count]);
    }
    pthread_mutex_unlock(&connection->lock);

    if (session->state == SESSION_ENDED || connection->stopping) {
        lws_sul_cancel(&connection->timer);
    } else {
        schedule(connection, try_to_connect, delay);
    }
}

static void try_to_connect(lws_sorted_usec_list_t *timer) {
    Connection *connection = lws_container_of(timer, Connection, timer);
    const Link *link = &connection->session.link;
    Buffer authority = {0};
    Buffer path = {0};
    link_write_authority(link, &authority);
    session_write_path(&connection->session, &path);

    // A redirect could take the key to another server.
    int flags = LCCSCF_HTTP_NO_FOLLOW_REDIRECT;
    if (link->secure) {
        // trust_verify checks an IPv6 address.
        flags |= LCCSCF_USE_SSL | (link_is_ipv6(link) ? LCCSCF_SKIP_SERVER_CERT_HOSTNAME_CHECK : 0);
    }
    struct lws_client_connect_info target = {
        .context = connection->context,
        .address = link->host,
        .port = link->port,
        .host = authority.text,
        .path = path.text,
        .ssl_connection = flags,
        .alpn = "http/1.1",
    };
    connection->attempts++;
    connection->attempt.active = true;
    if (!lws_client_connect_via_info(&target)) {
        end_attempt(connection);
    }
    buffer_free(&authority);
    buffer_free(&path);
}

static void deliver(Connection *connection, Message message, double arrival) {
    Attempt *attempt = &connection->attempt;
    cJSON *answer = session_hear(&connection->session, &message);
    if (answer) {
        say(connection, answer);
    }
    pthread_mutex_lock(&connection->lock);
    connection->status.wrong_key = session_key_is_wrong(&connection->session);
    connection->status.bytes += attempt->incoming.length;
    if (connection->session.state == SESSION_ONLINE) {
        connection->status.state = SESSION_ONLINE;
    }
    if (message.type == MESSAGE_REPLY && message.reply->answers_ping) {
        connection->status.round_trip = attempt->ping_sent > 0 ? arrival - attempt->ping_sent : 0;
        attempt->ping_sent = 0;
        message_free(&message);
    } else {
        inbox_put(&connection->inbox, (Delivery){message, arrival, connection->attempts});
    }
    pthread_mutex_unlock(&connection->lock);
}

// Returns false to close the socket.
static bool receive(Connection *connection, struct lws *socket, const void *bytes, size_t length) {
    Attempt *attempt = &connection->attempt;
    attempt->silent_beats = 0;
    if (length > 0) {
        buffer_add_bytes(&attempt->incoming, bytes, length);
    }
    if (!lws_is_final_fragment(socket) && attempt->incoming.length <= MAX_MESSAGE_SIZE) {
        return true;
    }
    double arrival = clock_now();
    Message message;
    Error error;
    buffer_add(&attempt->incoming, "");
    if (!message_read(attempt->incoming.text, attempt->incoming.length, &message, &error)) {
        return refuse(&attempt->failure, ERROR_IO, "it sent what we cannot read: %s",
                      error.message);
    }
    deliver(connection, message, arrival);
    buffer_clear(&attempt->incoming);
    return connection->session.state != SESSION_ENDED;
}

static void explain_refusal(Attempt *attempt, struct lws *socket) {
    unsigned status = lws_http_client_http_response(socket);
    if (status != 0) {
        refuse(&attempt->failure, ERROR_IO, "it answered HTTP %u, not a Heptagon socket", status);
    }
}

static int on_socket_event(struct lws *socket, enum lws_callback_reasons reason, void *user,
                           void *in, size_t length) {
    Connection *connection = lws_context_user(lws_get_context(socket));
    Attempt *attempt = &connection->attempt;
    const uint8_t *bytes = in;
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        return !trust_verify(user, length, &connection->session.link, &attempt->failure);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        attempt->open_socket = socket;
        say(connection, session_hello(&connection->session));
        beat(&connection->timer);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(connection, socket, in, length) ? 0 : -1;
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        if (attempt->open_socket) {
            lws_callback_on_writable(attempt->open_socket);
        }
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next(connection, socket) ? 0 : -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        attempt->close_status = length >= 2 ? bytes[0] << 8 | bytes[1] : 0;
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        explain_refusal(attempt, socket);
        end_attempt(connection);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        end_attempt(connection);
        return 0;
    default:
        return 0;
    }
}

static void *serve(void *argument) {
    Connection *connection = argument;
    schedule(connection, try_to_connect, 0);
    while (!connection->stopping) {
        lws_service(connection->context, 0);
    }
    return NULL;
}

static struct lws_context *create_context(Connection *connection) {
    static const struct lws_protocols PROTOCOLS[] = {
        {.name = "heptagon", .callback = on_socket_event, .rx_buffer_size = READ_SIZE},
        {0},
    };
    lws_set_log_level(0, NULL);
    return lws_create_context(&(struct lws_context_creation_info){
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .user = connection,
        .options = connection->tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .provided_client_ssl_ctx = connection->tls,
        .timeout_secs = CONNECT_SECONDS,
        .pt_serv_buf_size = READ_SIZE,
        .fd_limit_per_thread = 8,
        // Else $http_proxy is used even for loopback, as libwebsockets ignores $no_proxy.
        .http_proxy_address = "",
    });
}

Connection *connection_open(const ConnectionOptions *options, Error *error) {
    bool needs_tls = options->link.secure || options->ca_file;
    SSL_CTX *tls = needs_tls ? trust_create(options->ca_file, error) : NULL;
    if (needs_tls && !tls) {
        return NULL;
    }
    Connection *connection = allocate(1, sizeof *connection);
    connection->tls = tls;
    pthread_mutex_init(&connection->lock, NULL);
    connection->context = create_context(connection);
    if (!connection->context) {
        refuse(error, ERROR_IO, "libwebsockets could not start");
        SSL_CTX_free(tls);
        free(connection);
        return NULL;
    }
    uint64_t seed;
    lws_get_random(connection->context, &seed, sizeof seed);
    connection->session = session_start(&options->link, options->name, seed);
    pthread_create(&connection->thread, NULL, serve, connection);
    return connection;
}

void connection_close(Connection *connection) {
    connection->stopping = true;
    lws_cancel_service(connection->context);
    pthread_join(connection->thread, NULL);
    lws_sul_cancel(&connection->timer);
    lws_context_destroy(connection->context);
    SSL_CTX_free(connection->tls);
    inbox_clear(&connection->inbox);
    pthread_mutex_destroy(&connection->lock);
    free(connection);
}

bool connection_send(Connection *connection, cJSON *command) {
    pthread_mutex_lock(&connection->lock);
    bool online = connection->status.state == SESSION_ONLINE;
    bool queued = online && outbox_put(connection, command);
    pthread_mutex_unlock(&connection->lock);
    if (!online) {
        cJSON_Delete(command);
    }
    lws_cancel_service(connection->context);
    return queued;
}

bool connection_receive(Connection *connection, Delivery *delivery) {
    pthread_mutex_lock(&connection->lock);
    bool any = inbox_take(&connection->inbox, delivery);
    pthread_mutex_unlock(&connection->lock);
    return any;
}

ConnectionStatus connection_status(Connection *connection) {
    pthread_mutex_lock(&connection->lock);
    ConnectionStatus status = connection->status;
    status.skipped_frames = connection->inbox.skipped_frames;
    pthread_mutex_unlock(&connection->lock);
    return status;
}
