#include "server/store/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/queue.h>
#include <time.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/log.h"
#include "common/base/memory.h"
#include "server/store/private_file.h"
#include "server/store/saved_json.h"

#define MAX_FILE_SIZE (64 << 20)
#define RETRY_SECONDS 2

// One name's file, and what is still to be done to it.
typedef struct Entry {
    char name[ROOM_NAME_SIZE]; // first, so that an entry compares as its name
    bool admitted;
    bool damaged;       // the file must be set aside, never replaced
    bool failing;       // the last write failed, and the log has said so
    bool busy;          // in a queue, or being worked on
    bool changed;       // since the writer last took it up
    SavedRoom *pending; // NULL in a changed entry means that the file must go
    STAILQ_ENTRY(Entry) link;
} Entry;

typedef STAILQ_HEAD(, Entry) EntryQueue;

struct Store {
    Buffer path; // of the folder that holds the rooms
    DIR *folder; // open for its lock
    int max_rooms;
    pthread_t writer;

    pthread_mutex_t lock; // for all below, and the entries
    pthread_cond_t has_work;
    void *entries; // a tsearch tree
    EntryQueue queue;
    EntryQueue failed;
    StoreCounts counts;
    bool closing;
};

bool is_room_name(const char *name) {
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    return length > 0 && length < ROOM_NAME_SIZE && !name[length];
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

static Entry *find_entry(Store *store, const char *name) {
    Entry **found = tfind(name, &store->entries, compare_names);
    return found ? *found : NULL;
}

static Entry *find_or_add_entry(Store *store, const char *name) {
    Entry *entry = find_entry(store, name);
    if (!entry) {
        entry = allocate(1, sizeof *entry);
        snprintf(entry->name, sizeof entry->name, "%s", name);
        tsearch(entry, &store->entries, compare_names);
    }
    return entry;
}

static void discard(SavedRoom *saved) {
    if (saved) {
        saved_room_free(saved);
        free(saved);
    }
}

static void free_entry(void *entry) {
    discard(((Entry *)entry)->pending);
    free(entry);
}

static void set_admitted(Store *store, Entry *entry, bool admitted) {
    store->counts.rooms += admitted - entry->admitted;
    entry->admitted = admitted;
}

static Buffer file_path(const Store *store, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s.json", store->path.text, name);
    return path;
}

// The writer's thread

static bool set_aside(const char *path, Error *error) {
    Buffer aside = {0};
    for (int n = 1; n == 1 || access(aside.text, F_OK) == 0; n++) {
        buffer_clear(&aside);
        buffer_printf(&aside, "%s.damaged-%d", path, n);
    }
    int failure = rename(path, aside.text) == 0 ? 0 : errno;
    if (!failure) {
        log_warning("the damaged %s is now %s", path, aside.text);
    }
    buffer_free(&aside);
    return !failure || failure == ENOENT ||
           refuse(error, ERROR_IO, "%s: %s", path, strerror(failure));
}

static bool update_file(const char *path, const SavedRoom *saved, Error *error) {
    if (!saved) {
        return unlink(path) == 0 || errno == ENOENT ||
               refuse(error, ERROR_IO, "%s: %s", path, strerror(errno));
    }
    Buffer text = {0};
    saved_room_write(saved, &text);
    bool written = private_file_replace(path, &text, error);
    buffer_free(&text);
    return written;
}

static void note_failure(Store *store, Entry *entry, const Error *error) {
    store->counts.failures++;
    if (!entry->failing) {
        log_warning("cannot save room %s: %s; its file stays as it was", entry->name,
                    error->message);
    }
    entry->failing = true;
    STAILQ_INSERT_TAIL(&store->failed, entry, link);
}

static void note_success(Store *store, Entry *entry) {
    store->counts.writes++;
    if (entry->failing) {
        log_info("room %s is saved again", entry->name);
    }
    entry->failing = false;
    entry->busy = entry->changed;
    if (entry->changed) {
        STAILQ_INSERT_TAIL(&store->queue, entry, link);
    } else if (!entry->admitted && !entry->damaged) {
        tdelete(entry, &store->entries, compare_names);
        free_entry(entry);
    }
}

// Lets go of the lock while it waits for the disk.
static void work_on(Store *store, Entry *entry) {
    SavedRoom *saved = entry->pending;
    bool damaged = entry->damaged;
    entry->pending = NULL;
    entry->changed = false;
    pthread_mutex_unlock(&store->lock);

    Error error;
    Buffer path = file_path(store, entry->name);
    bool is_clear = !damaged || set_aside(path.text, &error);
    bool done = is_clear && update_file(path.text, saved, &error);
    buffer_free(&path);

    pthread_mutex_lock(&store->lock);
    entry->damaged &= !(damaged && is_clear);
    if (done || entry->changed) {
        discard(saved);
    } else {
        entry->pending = saved;
    }
    if (done) {
        note_success(store, entry);
    } else {
        note_failure(store, entry, &error);
    }
}

static void work_through_queue(Store *store) {
    for (Entry *entry; (entry = STAILQ_FIRST(&store->queue));) {
        STAILQ_REMOVE_HEAD(&store->queue, link);
        work_on(store, entry);
    }
    pthread_mutex_unlock(&store->lock);
    fsync(dirfd(store->folder)); // makes all of those renames last
    pthread_mutex_lock(&store->lock);
}

static void *run_writer(void *context) {
    Store *store = context;
    pthread_mutex_lock(&store->lock);
    for (bool is_last_round = false; !is_last_round;) {
        if (!store->closing && STAILQ_EMPTY(&store->queue)) {
            if (STAILQ_EMPTY(&store->failed)) {
                pthread_cond_wait(&store->has_work, &store->lock);
            } else {
                struct timespec retry = {.tv_sec = time(NULL) + RETRY_SECONDS};
                pthread_cond_timedwait(&store->has_work, &store->lock, &retry);
            }
        }
        is_last_round = store->closing;
        STAILQ_CONCAT(&store->queue, &store->failed);
        work_through_queue(store);
    }
    pthread_mutex_unlock(&store->lock);
    return NULL;
}

// Any thread

bool store_read(Store *store, const char *name, SavedRoom *saved, Error *error) {
    Buffer path = file_path(store, name);
    Buffer text = {0};
    bool read = file_read(path.text, MAX_FILE_SIZE, &text, error) &&
                (saved_room_read(text.text, text.length, saved, error) ||
                 refuse(error, error->code, "%s: %s", path.text, error->message));
    buffer_free(&text);
    buffer_free(&path);
    return read;
}

void store_reject(Store *store, const char *name, const Error *reason) {
    log_warning("saved room %s is damaged and cannot come back; its file is kept: %s", name,
                reason->message);
    pthread_mutex_lock(&store->lock);
    Entry *entry = find_or_add_entry(store, name);
    entry->damaged = true;
    set_admitted(store, entry, false);
    pthread_mutex_unlock(&store->lock);
}

static void check_file(Store *store, const char *file) {
    const char *ending = strchr(file, '.');
    if (!ending || strcmp(ending, ".json") != 0 || ending - file >= ROOM_NAME_SIZE) {
        return;
    }
    char name[ROOM_NAME_SIZE] = "";
    memcpy(name, file, ending - file);
    if (!is_room_name(name)) {
        return;
    }
    SavedRoom saved;
    Error error;
    if (store_read(store, name, &saved, &error)) {
        set_admitted(store, find_or_add_entry(store, name), true);
        saved_room_free(&saved);
    } else {
        store_reject(store, name, &error);
    }
}

static DIR *open_locked(const char *path, Error *error) {
    if (!private_folder_make(path, error)) {
        return NULL;
    }
    DIR *folder = access(path, W_OK) == 0 ? opendir(path) : NULL;
    if (!folder) {
        refuse(error, ERROR_IO, "%s: %s", path, strerror(errno));
    } else if (flock(dirfd(folder), LOCK_EX | LOCK_NB) != 0) {
        refuse(error, ERROR_IO, "%s: %s", path,
               errno == EWOULDBLOCK ? "another server is using it" : strerror(errno));
        closedir(folder);
        return NULL;
    }
    return folder;
}

Store *store_open(const char *folder, int max_rooms, Error *error) {
    Buffer path = {0};
    buffer_printf(&path, "%s/rooms", folder);
    DIR *rooms = open_locked(path.text, error);
    if (!rooms) {
        buffer_free(&path);
        return NULL;
    }
    Store *store = allocate(1, sizeof *store);
    *store = (Store){.path = path,
                     .folder = rooms,
                     .max_rooms = max_rooms,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER,
                     .queue = STAILQ_HEAD_INITIALIZER(store->queue),
                     .failed = STAILQ_HEAD_INITIALIZER(store->failed)};
    for (const struct dirent *file; (file = readdir(rooms));) {
        check_file(store, file->d_name);
    }
    pthread_create(&store->writer, NULL, run_writer, store);
    return store;
}

bool store_close(Store *store) {
    pthread_mutex_lock(&store->lock);
    store->closing = true;
    pthread_cond_signal(&store->has_work);
    pthread_mutex_unlock(&store->lock);
    pthread_join(store->writer, NULL);

    bool all_written = STAILQ_EMPTY(&store->failed);
    for (Entry *entry = STAILQ_FIRST(&store->failed); entry; entry = STAILQ_NEXT(entry, link)) {
        log_warning("the last changes to room %s are lost", entry->name);
    }
    tdestroy(store->entries, free_entry);
    closedir(store->folder);
    buffer_free(&store->path);
    free(store);
    return all_written;
}

bool store_has(Store *store, const char *name) {
    pthread_mutex_lock(&store->lock);
    const Entry *entry = find_entry(store, name);
    bool has = entry && entry->admitted;
    pthread_mutex_unlock(&store->lock);
    return has;
}

bool store_is_busy(Store *store, const char *name) {
    pthread_mutex_lock(&store->lock);
    const Entry *entry = find_entry(store, name);
    bool busy = entry && entry->busy;
    pthread_mutex_unlock(&store->lock);
    return busy;
}

bool store_admit(Store *store, const char *name, bool trusted, Error *error) {
    pthread_mutex_lock(&store->lock);
    const Entry *entry = find_entry(store, name);
    bool admitted = trusted || (entry && entry->admitted) || store->counts.rooms < store->max_rooms;
    if (admitted) {
        set_admitted(store, find_or_add_entry(store, name), true);
    }
    pthread_mutex_unlock(&store->lock);
    return admitted || refuse(error, ERROR_FULL,
                              "the server keeps at most %d saved rooms; this one goes on, unsaved",
                              store->max_rooms);
}

static void queue_change(Store *store, Entry *entry, SavedRoom *saved) {
    discard(entry->pending);
    entry->pending = saved;
    entry->changed = true;
    if (!entry->busy) {
        entry->busy = true;
        STAILQ_INSERT_TAIL(&store->queue, entry, link);
        pthread_cond_signal(&store->has_work);
    }
}

void store_write(Store *store, const char *name, const SavedRoom *saved) {
    pthread_mutex_lock(&store->lock);
    queue_change(store, find_or_add_entry(store, name), duplicate(saved, 1, sizeof *saved));
    pthread_mutex_unlock(&store->lock);
}

void store_delete(Store *store, const char *name) {
    pthread_mutex_lock(&store->lock);
    Entry *entry = find_entry(store, name);
    if (entry && entry->admitted) {
        set_admitted(store, entry, false);
        queue_change(store, entry, NULL);
    }
    pthread_mutex_unlock(&store->lock);
}

StoreCounts store_counts(Store *store) {
    pthread_mutex_lock(&store->lock);
    StoreCounts counts = store->counts;
    pthread_mutex_unlock(&store->lock);
    return counts;
}
