// Tests that are each given a fresh `rehearsal`, whose first connection is its `host`.
#pragma once

#include "tests/unit/unit.h"

#include "tests/unit/room/rehearsal.h"

#define ROOM_TEST(name)                                                                            \
    static void name##_in(Rehearsal *rehearsal, PeerId host);                                      \
    TEST(name) {                                                                                   \
        Rehearsal *rehearsal = rehearsal_create();                                                 \
        name##_in(rehearsal, arrive_as_host(rehearsal));                                           \
        rehearsal_destroy(rehearsal);                                                              \
    }                                                                                              \
    static void name##_in(Rehearsal *rehearsal, PeerId host)

#define assert_answer(code, peer, ...) assert_string_equal(say(rehearsal, peer, __VA_ARGS__), code)
#define must(peer, ...) assert_answer("ok", peer, __VA_ARGS__)
#define number(peer, path) heard_number(rehearsal, peer, path)
#define assert_heard(peer, path, text) assert_string_equal(heard_text(rehearsal, peer, path), text)
