// Everything that is on the screen, as plain data: the room, this moment's picture of it, and what
// this user has chosen to see.
#pragma once

#include "client/net/connection.h"
#include "client/view/effects.h"
#include "client/view/gesture.h"
#include "client/view/model.h"
#include "client/view/picture.h"
#include "client/view/trails.h"

#define TOAST_SECONDS 4.0
#define COLUMN_WIDTH 240 // units, of what stands at the left of the world

typedef enum {
    VIEW_TRAILS,
    VIEW_ARROWS,
    VIEW_ROTATING,
    VIEW_DIAGNOSTICS,
    VIEW_COUNT
} View;

// One at a time. The lists stand beside the world, and the others cover it.
typedef enum {
    PANEL_NONE,
    PANEL_SETTINGS,
    PANEL_PRESETS,
    PANEL_HELP,
    PANEL_INVITE,
    PANEL_COUNT
} Panel;

// For the diagnostics: taken a few times a second, so that they can be read.
typedef struct {
    double taken_at; // s
    Snapshot world;  // without its balls
    ConnectionStatus status;
    double buffered;     // s
    double display_rate; // Hz
    int frames_since;    // displayed
} Readings;

// It is large: keep it on the heap.
typedef struct {
    Model model;
    ConnectionStatus status;
    char room[WORD_SIZE], server[272]; // as the user is told; never with the key

    double now; // s

    Screen screen;
    Box stage; // px: the window, less any list beside the world
    Box list;
    bool has_picture;
    Picture picture;
    Camera camera;
    Moment moment;
    Effects effects;
    Trails trails;
    Readings readings;

    bool views[VIEW_COUNT];
    Panel panel;
    int picked[PANEL_COUNT]; // the row of each list
    int chosen_ball;         // an index: the last one grabbed or picked by key
    double chosen_at;        // s, when it was picked by key
    Vec2 pointer;            // px
    Gesture gesture;
    bool has_played; // the hint is no longer needed
    char toast[sizeof(Error)];
    double toast_at; // s
} Viewer;

// `viewer` is all zero.
void viewer_start(Viewer *viewer, const Link *link, double now);

// Frees the message.
void viewer_receive(Viewer *viewer, Delivery *delivery);

// Moves on to the displayed frame at `now`.
void viewer_advance(Viewer *viewer, Screen screen, double now);

// Shows a line for a few seconds.
void viewer_tell(Viewer *viewer, const char *text);

// Shows this user's own kick or pull now, without waiting for the server.
void viewer_show_own(Viewer *viewer, Event event);

Watch viewer_watch(const Viewer *viewer);

// How many rows the open list has.
int viewer_row_count(const Viewer *viewer);

void viewer_free(Viewer *viewer);
