#include "server/room/names.h"

#include <stdio.h>

#include "common/base/memory.h"

// 31 and 32 share no factor, so counting through both at once meets every pair.
static const char *const ADJECTIVES[31] = {
    "Agile",  "Bold",   "Bouncy", "Brave",  "Breezy", "Bright", "Brisk",  "Calm",
    "Cheery", "Clever", "Cosmic", "Daring", "Eager",  "Gentle", "Happy",  "Jolly",
    "Keen",   "Kind",   "Lively", "Lucky",  "Merry",  "Mighty", "Nimble", "Plucky",
    "Quick",  "Snappy", "Sunny",  "Swift",  "Witty",  "Zesty",  "Zippy",
};
static const char *const ANIMALS[32] = {
    "Otter",  "Badger", "Crane",  "Dolphin", "Falcon", "Gecko",  "Heron", "Ibis",
    "Jaguar", "Koala",  "Lemur",  "Marmot",  "Newt",   "Ocelot", "Panda", "Quokka",
    "Raven",  "Seal",   "Toucan", "Walrus",  "Yak",    "Zebra",  "Bison", "Finch",
    "Fox",    "Hare",   "Kiwi",   "Lynx",    "Moose",  "Owl",    "Puma",  "Wren",
};

// Light enough to read on the dark stage, and none of them the orange of the balls.
static const char *const COLORS[] = {
    "#4cc9f0", "#ff8fab", "#80ed99", "#c8a2ff", "#f9f871", "#2ee6d6",
    "#f78bff", "#b5e655", "#8fb3ff", "#ffd6e0", "#b8f7e4", "#e0d4ff",
};

void friendly_name(char *name, size_t size, uint64_t number) {
    snprintf(name, size, "%s %s", ADJECTIVES[number * 7 % COUNT_OF(ADJECTIVES)],
             ANIMALS[number % COUNT_OF(ANIMALS)]);
}

const char *player_color(int id) {
    return COLORS[(id - 1) % COUNT_OF(COLORS)];
}
