#include "common/base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

// Decodes one character and returns its size, or 0 if the bytes are not UTF-8 (RFC 3629).
static size_t decode(const char *text, size_t length, uint32_t *code) {
    static const uint32_t SMALLEST_OF_SIZE[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || size > length) {
        return 0;
    }
    *code &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < SMALLEST_OF_SIZE[size] || *code > 0x10ffff || surrogate ? 0 : size;
}

static bool is_control(uint32_t code) {
    bool line_or_direction =
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || line_or_direction;
}

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

size_t text_valid_length(const char *text, size_t length) {
    size_t at = 0;
    while (at < length) {
        uint32_t code;
        size_t size = decode(text + at, length - at, &code);
        if (size == 0) {
            break;
        }
        at += size;
    }
    return at;
}

size_t text_count_characters(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += starts_character(text[i]);
    }
    return count;
}

void text_copy_printable(char *out, size_t size, const char *text, size_t length) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t read = decode(text + at, length - at, &code);
        const char *stand_in = read == 0 ? "?" : is_control(code) ? " " : NULL;
        size_t written = stand_in ? 1 : read;
        if (used + written >= size) {
            break;
        }
        memcpy(out + used, stand_in ? stand_in : text + at, written);
        used += written;
        at += read ? read : 1;
    }
    out[used] = '\0';
}

void text_copy_name(char *out, size_t size, const char *text, size_t characters) {
    text += strspn(text, " \t\r\n");
    text_copy_printable(out, size, text, strlen(text));
    size_t start = strspn(out, " ");
    size_t end = start;
    for (size_t count = 0; out[end]; end++) {
        if (starts_character(out[end]) && ++count > characters) {
            break;
        }
    }
    while (end > start && out[end - 1] == ' ') {
        end--;
    }
    memmove(out, out + start, end - start);
    out[end - start] = '\0';
}

// Levenshtein distance, ignoring case, over the first MAX_WORD bytes.
static int edit_distance(const char *a, const char *b) {
    enum {
        MAX_WORD = 40
    };
    size_t a_length = strnlen(a, MAX_WORD);
    size_t b_length = strnlen(b, MAX_WORD);
    int row[MAX_WORD + 1];
    for (size_t j = 0; j <= MAX_WORD; j++) {
        row[j] = (int)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        int diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            int replaced = diagonal + (tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]));
            int skipped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replaced < skipped ? replaced : skipped;
        }
    }
    return row[b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    int distance = edit_distance(suggestion->word, candidate);
    // "friction" is far from "wall_friction" by edits, yet plainly a part of it.
    if (distance > 2 && strlen(suggestion->word) > 3 && strstr(candidate, suggestion->word)) {
        distance = 2;
    }
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
