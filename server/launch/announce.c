#include "server/launch/announce.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/log.h"
#include "server/net/qr.h"
#include "server/store/private_file.h"

// Percent-encodes all but letters, digits and `kept`.
static void add_encoded(Buffer *text, const char *raw, const char *kept) {
    for (const unsigned char *at = (const unsigned char *)raw; *at; at++) {
        buffer_printf(text, isalnum(*at) || strchr(kept, *at) ? "%c" : "%%%02X", *at);
    }
}

// Safe to quote in HTML too.
static Buffer host_link(const Buffer *link, const char *key) {
    Buffer text = {0};
    add_encoded(&text, link->text, "-._~:/[]%");
    buffer_add(&text, "#key=");
    add_encoded(&text, key, "-._~");
    return text;
}

static bool write_temporary(Buffer *path, const char *ending, const Buffer *content, Error *error) {
    const char *folder = getenv("TMPDIR");
    buffer_printf(path, "%s/heptagon-host-link-XXXXXX%s", folder && *folder ? folder : P_tmpdir,
                  ending);
    int file = mkostemps(path->text, (int)strlen(ending), O_CLOEXEC);
    bool written = file >= 0 && dprintf(file, "%s", content->text) >= 0;
    if (!written) {
        refuse(error, ERROR_IO, "%s: %s", path->text, strerror(errno));
    }
    close(file);
    return written;
}

static void print_host_link(Buffer *path, const Buffer *link, const char *folder) {
    if (isatty(STDOUT_FILENO)) {
        printf("Host link (keep it to yourself): %s", link->text);
        return;
    }
    if (folder) {
        buffer_printf(path, "%s/host-link.txt", folder);
    }
    Error error;
    if (folder ? private_file_replace(path->text, link, &error)
               : write_temporary(path, ".txt", link, &error)) {
        printf("The host link is in %s\n", path->text);
    } else {
        log_warning("cannot write the host link to %s", error.message);
    }
}

void announce(Announcement *announcement, const Links *links, const char *key, const char *folder) {
    Buffer link = host_link(&links->guest, key);
    buffer_add(&link, "\n");
    printf("Listening on %s\n", links->listening.text);
    print_host_link(&announcement->link_file, &link, folder);
    buffer_free(&link);

    printf("Guest link: %s\n", links->guest.text);
    if (links->others.text) {
        printf("If phones cannot open it, give one of these as --public-url:\n%s",
               links->others.text);
    }
    if (!links->reaches_others) {
        puts("Only this computer can connect. To let others in, use --lan on a network.");
    } else if (isatty(STDOUT_FILENO)) {
        Buffer code = {0};
        qr_write_for_terminal(&code, links->guest.text);
        fputs(code.text, stdout);
        buffer_free(&code);
    }
    fflush(stdout);
}

// In a session of its own, so that Ctrl-C here leaves the browser open.
static int start_opener(char *path) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDWAIT}, NULL);
    int failure = posix_spawnp(&(pid_t){0}, "xdg-open", &files, &attributes,
                               (char *[]){"xdg-open", path, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

// Any user can read a program's arguments, so the browser gets a private page that leads on.
void announce_in_browser(Announcement *announcement, const Links *links, const char *key) {
    Buffer link = host_link(&links->local, key);
    Buffer page = {0};
    buffer_printf(&page,
                  "<!doctype html><meta charset=\"utf-8\"><title>Heptagon</title>\n"
                  "<meta http-equiv=\"refresh\" content=\"0;url=%s\">\n"
                  "<a href=\"%s\">Open Heptagon</a>\n",
                  link.text, link.text);
    Error error;
    if (!write_temporary(&announcement->page_file, ".html", &page, &error)) {
        log_warning("--open: %s", error.message);
    } else {
        int failure = start_opener(announcement->page_file.text);
        if (failure) {
            log_warning("--open cannot run xdg-open: %s", strerror(failure));
        }
    }
    buffer_free(&page);
    buffer_free(&link);
}

static void remove_file(Buffer *path) {
    if (path->text) {
        unlink(path->text);
    }
    buffer_free(path);
}

void announcement_end(Announcement *announcement) {
    remove_file(&announcement->link_file);
    remove_file(&announcement->page_file);
}
