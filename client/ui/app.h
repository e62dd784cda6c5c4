// The running client: one window on one room. Everything here is on the main thread.
#pragma once

#include "client/ui/painter.h"
#include "client/ui/sound.h"
#include "client/view/viewer.h"

#define SMALLEST_WINDOW 320 // points, each way

typedef struct App {
    Connection *connection;
    SDL_Window *window;
    SDL_Renderer *renderer;
    Painter *painter;
    Viewer viewer;
    Sound sound;
    bool quitting;

    Watch watching;        // as last asked for
    int watching_on;       // the connection that was asked
    int pressed_button;    // of the gesture in progress
    bool shifted;          // the last key came with Shift
    Setting nudged;        // as last asked for; a held key outruns the server's answers
    double nudged_at;      // s
    int logged_connection; // the last whose welcome is in the log
} App;

typedef struct {
    int width, height; // points
    bool full_screen;
    bool sound;
} WindowOptions;

// Opens the window and runs until the user quits. False if it could not be opened.
bool app_run(Connection *connection, const Link *link, const WindowOptions *options, Error *error);
