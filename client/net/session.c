#include "client/net/session.h"

#include <string.h>

#include "common/base/text.h"

#define FIRST_RETRY 0.5 // s
#define LAST_RETRY 8.0  // s
#define SHORTEST_ROOM_KEY 16

// After a restart, a room that another host has made again gets its old key back a moment later.
// So a refused key is tried again, with the answer to each of this many pings.
#define KEY_RETRIES 4

enum {
    CLOSE_REFUSED = 1008,
    CLOSE_REMOVED = 4001,
    CLOSE_DELETED = 4002,
    CLOSE_NO_ROOM = 4004
};

Session session_start(const Link *link, const char *name, uint64_t seed) {
    Session session = {.link = *link, .random = {seed}};
    text_copy_name(session.name, sizeof session.name, name ? name : "", NAME_CHARACTERS);
    return session;
}

void session_write_path(const Session *session, Buffer *path) {
    // Packed until we know the world's size: a first plain frame could be a megabyte.
    const Link *link = &session->link;
    buffer_printf(path, "%sws?room=%s&frames=packed%s", link->folder, link->room,
                  link->create ? "&create=1" : "");
}

static void add_unless_empty(cJSON *command, const char *name, const char *text) {
    if (*text) {
        json_add(command, name, json_text(text));
    }
}

cJSON *session_hello(const Session *session) {
    cJSON *hello = json_message("hello");
    add_unless_empty(hello, "name", session->name);
    add_unless_empty(hello, "key", session->link.key);
    add_unless_empty(hello, "resume", session->resume);
    return hello;
}

// A room made again gets its old key back, so that its host links go on working.
static cJSON *settle_key(Link *link, const Welcome *welcome) {
    if (strlen(link->key) < SHORTEST_ROOM_KEY) {
        memcpy(link->key, welcome->key, sizeof link->key);
        return NULL;
    }
    cJSON *rekey = json_message("rekey");
    json_add(rekey, "key", json_text(link->key));
    return rekey;
}

static cJSON *hear_welcome(Session *session, const Welcome *welcome) {
    if (welcome->protocol != PROTOCOL_VERSION) {
        session->state = SESSION_ENDED;
        refuse(&session->trouble, ERROR_BAD_FIELD, "the server speaks protocol %d, and we speak %d",
               welcome->protocol, PROTOCOL_VERSION);
        return NULL;
    }
    session->state = SESSION_ONLINE;
    session->failures = 0;
    session->host = welcome->you.host;
    session->greeted |= !welcome->you.spectator;
    // The welcome ahead of our hello is to a stranger, whose name and secret are not ours.
    if (!welcome->you.spectator) {
        memcpy(session->name, welcome->you.name, sizeof session->name);
        memcpy(session->resume, welcome->resume, sizeof session->resume);
    }
    bool made_room = session->link.create && *welcome->key;
    session->link.create &= !made_room && welcome->you.spectator;
    return made_room ? settle_key(&session->link, welcome) : NULL;
}

static bool key_was_refused(const Session *session) {
    return *session->link.key && session->greeted && !session->host;
}

// The main room's key never changes. The answer to one more ping follows that to the last try.
bool session_key_is_wrong(const Session *session) {
    return key_was_refused(session) &&
           (strcmp(session->link.room, "main") == 0 || session->key_retries > KEY_RETRIES);
}

cJSON *session_hear(Session *session, const Message *message) {
    if (session->state == SESSION_ENDED) {
        return NULL;
    }
    bool parting_words = message->type == MESSAGE_REPLY && !message->reply->has_id;
    session->trouble = parting_words ? message->reply->error : (Error){0};
    session->locked_out |= session->trouble.code == ERROR_LOCKED;
    session->greeted |= session->locked_out;
    bool beat = message->type == MESSAGE_REPLY && message->reply->answers_ping;
    if (beat && key_was_refused(session) && !session_key_is_wrong(session)) {
        return session->key_retries++ < KEY_RETRIES ? session_hello(session) : NULL;
    }
    if (session->locked_out && message->type == MESSAGE_SCENE && !message->scene->locked) {
        session->locked_out = false;
        return session_hello(session);
    }
    return message->type == MESSAGE_WELCOME ? hear_welcome(session, message->welcome) : NULL;
}

double session_drop(Session *session, int status, const char *cause) {
    ErrorCode code = session->trouble.code;
    session->locked_out = session->greeted = false;
    session->key_retries = 0;
    if (code == ERROR_NONE || code == ERROR_LOCKED) {
        refuse(&session->trouble, ERROR_IO, "%s", cause);
    }
    if (session->state == SESSION_ENDED || status == CLOSE_REFUSED || status == CLOSE_REMOVED ||
        status == CLOSE_DELETED || code == ERROR_REMOVED || code == ERROR_DELETED) {
        session->state = SESSION_ENDED;
        return 0;
    }
    // The words stay for the user, but must not decide the next drop.
    session->trouble.code = ERROR_NONE;
    if (status == CLOSE_NO_ROOM || code == ERROR_NO_ROOM) {
        session->state = SESSION_WAITING;
        if (*session->link.key && !session->link.create) {
            session->link.create = true;
            return 0;
        }
    } else if (session->state != SESSION_CONNECTING) {
        session->state = SESSION_RECONNECTING;
    }
    // The spread keeps a crowd from returning all at once.
    double longest = fmin(ldexp(FIRST_RETRY, session->failures++), LAST_RETRY);
    return random_between(&session->random, longest / 4, longest);
}
