// Every key, declared once: the table drives the keyboard, the buttons and the help.
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct App App;

typedef enum {
    GROUP_PLAY,
    GROUP_HOST,
    GROUP_VIEW,
    GROUP_COUNT
} KeyGroup;

typedef struct {
    const char *shown; // NULL leaves it out of the help
    const char *help;
    KeyGroup group;      // a guest is refused those of GROUP_HOST
    SDL_Keycode keys[3]; // none for a line that is only help
    void (*act)(App *app, int argument);
    int argument;
    bool repeats; // while held
} Binding;

// Ends with a row that has neither help nor an action.
extern const Binding BINDINGS[];

// Does what the key does, if anything.
void press_key(App *app, SDL_Keycode key, bool repeated);
