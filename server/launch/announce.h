// Telling the operator how to get in, without letting the key into a log or a process list.
#pragma once

#include "server/launch/links.h"

// Owner-only files that hold the key while the server runs. Start from `(Announcement){0}`.
typedef struct {
    Buffer link_file, page_file;
} Announcement;

// Prints the links. `folder` is where files may go; NULL for a temporary folder.
void announce(Announcement *announcement, const Links *links, const char *key, const char *folder);
void announce_in_browser(Announcement *announcement, const Links *links, const char *key);

// Removes the files.
void announcement_end(Announcement *announcement);
