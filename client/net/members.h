// Members of the server's messages, forced into range. Private to client/net.
#pragma once

#include "client/net/snapshot.h"
#include "common/protocol/json.h"

#define LARGEST_QUANTITY 1e6 // beyond any length, speed or impulse that a world holds
#define LARGEST_COUNTER 9e15 // a double counts exactly up to here

// A missing member, or one of another type, gives `absent`.
double item_number(const cJSON *item, double min, double max, double absent);
double member_number(const cJSON *object, const char *name, double min, double max, double absent);
double member_quantity(const cJSON *object, const char *name);
int member_count(const cJSON *object, const char *name);
bool member_flag(const cJSON *object, const char *name);
bool member_is(const cJSON *object, const char *name, const char *text);
void member_text(const cJSON *object, const char *name, char *out, size_t size);
void member_name(const cJSON *object, char out[NAME_SIZE]);
Rgb member_color(const cJSON *object);

// The wire numbers balls from 1. Gives an index from 0, or -1.
int member_ball(const cJSON *object);
