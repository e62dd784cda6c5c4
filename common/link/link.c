#include "common/link/link.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static bool holds_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

static bool copy_if_it_fits(char *out, size_t size, const char *text) {
    return memccpy(out, text, '\0', size) != NULL;
}

static int default_port(const Link *link) {
    return link->secure ? 443 : 80;
}

// Ends `text` at the first `mark`, and returns what followed it, or NULL.
static char *split_at(char *text, char mark) {
    char *found = strchr(text, mark);
    if (found) {
        *found++ = '\0';
    }
    return found;
}

// In place, as a browser's URLSearchParams does.
static char *percent_decode(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in == '+' ? ' ' : *in;
        }
    }
    *out = '\0';
    return text;
}

// Takes the next name=value off `*pairs`, which may be NULL. Returns false after the last.
static bool next_pair(char **pairs, const char **name, const char **value) {
    char *pair = strsep(pairs, "&");
    if (!pair) {
        return false;
    }
    char *encoded = split_at(pair, '=');
    *name = pair;
    *value = encoded ? percent_decode(encoded) : "";
    return true;
}

static bool read_fragment(char *fragment, Link *link, Error *error) {
    for (const char *name, *value; next_pair(&fragment, &name, &value);) {
        if (strcmp(name, "key") == 0 && !copy_if_it_fits(link->key, sizeof link->key, value)) {
            return refuse(error, ERROR_BAD_FIELD, "the link's key is over %d characters long",
                          MAX_KEY_LENGTH);
        }
    }
    return true;
}

static bool read_query(char *query, Link *link, Error *error) {
    for (const char *name, *value; next_pair(&query, &name, &value);) {
        if (strcmp(name, "create") == 0) {
            link->create = strcmp(value, "1") == 0;
        } else if (strcmp(name, "room") == 0 && *value) {
            if (!holds_only(value, LOWER_CASE DIGITS "-") ||
                !copy_if_it_fits(link->room, sizeof link->room, value)) {
                return refuse(error, ERROR_BAD_FIELD,
                              "the link's room must be 1 to 40 small letters, digits or dashes");
            }
        }
    }
    return true;
}

// Takes the scheme off `*text`. Without one the link is http, as in a browser's address bar.
static bool read_scheme(char **text, Link *link, Error *error) {
    char *end = strstr(*text, "://");
    if (!end) {
        return true;
    }
    *end = '\0';
    link->secure = strcasecmp(*text, "https") == 0 || strcasecmp(*text, "wss") == 0;
    if (!link->secure && strcasecmp(*text, "http") != 0 && strcasecmp(*text, "ws") != 0) {
        return refuse(error, ERROR_BAD_FIELD, "the link must start with http:// or https://");
    }
    *text = end + strlen("://");
    return true;
}

static bool read_authority(char *host, Link *link, Error *error) {
    for (char *letter = host; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    bool bracketed = *host == '[';
    char *rest = bracketed ? split_at(++host, ']') : host;
    const char *port = rest ? split_at(rest, ':') : NULL;
    bool valid = bracketed ? rest && !*rest && inet_pton(AF_INET6, host, &(struct in6_addr){0})
                           : *host && holds_only(host, LOWER_CASE DIGITS "-._");
    if (!valid || (port && strchr(port, ':')) ||
        !copy_if_it_fits(link->host, sizeof link->host, host)) {
        return refuse(error, ERROR_BAD_FIELD,
                      "the link needs a host name or an address, as in " DEFAULT_LINK
                      " or http://[::1]:8080/");
    }
    long number = port && *port ? strtol(port, NULL, 10) : default_port(link);
    if ((port && !holds_only(port, DIGITS)) || number < 1 || number > 65535) {
        return refuse(error, ERROR_BAD_FIELD, "the link's port must be a number from 1 to 65535");
    }
    link->port = (int)number;
    return true;
}

// `path` has lost its first slash. A last part that names the page or the socket is dropped; any
// other is a folder typed without its slash.
static bool read_folder(const char *path, Link *link, Error *error) {
    const char *slash = strrchr(path, '/');
    const char *last = slash ? slash + 1 : path;
    bool names_file = strcmp(last, "ws") == 0 || strcmp(last, "index.html") == 0;
    const char *end = names_file ? last : last + strlen(last);

    Buffer folder = {0};
    buffer_add(&folder, "/");
    for (const char *at = path; at < end; at++) {
        unsigned char byte = *at;
        buffer_printf(&folder, byte > ' ' && byte < 0x7f ? "%c" : "%%%02X", byte);
    }
    buffer_add(&folder, folder.text[folder.length - 1] == '/' ? "" : "/");
    bool fits = copy_if_it_fits(link->folder, sizeof link->folder, folder.text);
    buffer_free(&folder);
    return fits || refuse(error, ERROR_BAD_FIELD, "the link's path is over %zu characters long",
                          sizeof link->folder - 1);
}

static bool read_link(char *text, Link *link, Error *error) {
    if (!read_fragment(split_at(text, '#'), link, error) ||
        !read_query(split_at(text, '?'), link, error) || !read_scheme(&text, link, error)) {
        return false;
    }
    const char *path = split_at(text, '/');
    return read_authority(text, link, error) && read_folder(path ? path : "", link, error);
}

bool link_parse(const char *text, Link *link, Error *error) {
    *link = (Link){.room = "main"};
    // A pasted link often brings a space or a line end with it.
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    char *copy = duplicate(text, length + 1, 1);
    copy[length] = '\0';
    bool valid = read_link(copy, link, error);
    free(copy);
    return valid;
}

bool link_is_ipv6(const Link *link) {
    return strchr(link->host, ':') != NULL;
}

void link_write_authority(const Link *link, Buffer *text) {
    buffer_printf(text, link_is_ipv6(link) ? "[%s]" : "%s", link->host);
    if (link->port != default_port(link)) {
        buffer_printf(text, ":%d", link->port);
    }
}
