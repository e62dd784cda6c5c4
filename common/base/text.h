// Keeping users' text valid, printable and bounded.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The length in bytes of the longest prefix that is valid UTF-8.
size_t text_valid_length(const char *text, size_t length);

// How many characters (code points) valid UTF-8 holds.
size_t text_count_characters(const char *text, size_t length);

// Copies as many whole characters as fit, with a NUL. Controls, which could steer a terminal or
// reverse a line, become spaces; bytes that are not UTF-8 become '?'.
void text_copy_printable(char *out, size_t size, const char *text, size_t length);

// The same, cut after `characters` characters and without spaces at either end.
void text_copy_name(char *out, size_t size, const char *text, size_t characters);

// Finds the word most like a misspelt one: offer each candidate, then read `best`.
typedef struct {
    const char *word;
    const char *best;
    int distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
