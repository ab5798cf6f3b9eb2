#include "text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Words are sought only this far into a name, which many objects may share.
#define NAME_SEARCH_LENGTH 256
#define MAX_DIGITS 400

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int folded(char c) {
    return is_upper(c) ? c - 'A' + 'a' : c;
}

const char *crl_after_name(const char *text, const char *name) {
    for (; *name; name++, text++) {
        if (folded(*text) != folded(*name)) {
            return NULL;
        }
    }
    return text;
}

bool crl_same_name(const char *a, const char *b) {
    const char *rest = crl_after_name(a, b);
    return rest && !*rest;
}

typedef struct name_word {
    const char *start;
    size_t length;
} name_word;

// Capitals then small letters. Of "NPCWall" that is "NPC": the last capital begins the next word.
static size_t word_length(const char *start, const char *limit) {
    const char *end = start;
    while (end < limit && is_upper(*end) && (end == start || !is_lower(end[1]))) {
        end++;
    }
    while (end < limit && is_lower(*end)) {
        end++;
    }
    return (size_t)(end - start);
}

// What is left of `text` after the word, or NULL if it does not begin with it.
static const char *after_word(const char *text, name_word word) {
    for (size_t i = 0; i < word.length; i++) {
        if (text[i] != folded(word.start[i])) {
            return NULL;
        }
    }
    return text + word.length;
}

static bool spells_one_of(name_word first, name_word second, const char *const *words) {
    for (; *words; words++) {
        const char *rest = after_word(*words, first);
        rest = rest ? after_word(rest, second) : NULL;
        if (rest && !*rest) {
            return true;
        }
    }
    return false;
}

bool crl_has_word(const char *name, const char *const *words) {
    static const char *const negations[] = {"no", "non", "not", NULL};
    const char *limit = name;
    while (*limit && limit - name < NAME_SEARCH_LENGTH) {
        limit++;
    }
    const name_word none = {name, 0};
    name_word last = none;
    name_word before_last = none;
    while (name < limit) {
        name_word word = {name, word_length(name, limit)};
        if (!word.length) {
            name++;
            continue;
        }
        if ((spells_one_of(none, word, words) && !spells_one_of(none, last, negations)) ||
            (last.length && spells_one_of(last, word, words) &&
             !spells_one_of(none, before_last, negations))) {
            return true;
        }
        before_last = last;
        last = word;
        name += word.length;
    }
    return false;
}

// strtod takes its decimal point from the locale, so it is given none: "1.5" goes in as "15e-1".
bool crl_parse_number(const char *text, double *number) {
    char plain[MAX_DIGITS + 32];
    size_t length = 0;
    long exponent = 0;
    while (crl_is_blank(*text)) {
        text++;
    }
    if (*text == '-' || *text == '+') {
        plain[length++] = *text++;
    }
    for (bool fraction = false; length < MAX_DIGITS; text++) {
        if (is_digit(*text)) {
            plain[length++] = *text;
            exponent -= fraction;
        } else if (*text == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    if (!length || !is_digit(plain[length - 1])) {
        return false;
    }
    if (folded(*text) == 'e' && is_digit(text[text[1] == '-' || text[1] == '+' ? 2 : 1])) {
        char *end;
        long power = strtol(text + 1, &end, 10);
        exponent += (long)fmax(-9999, fmin(9999, (double)power));
        text = end;
    }
    while (crl_is_blank(*text)) {
        text++;
    }
    plain[length] = '\0';
    if (exponent) {
        (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    }
    *number = strtod(plain, NULL);
    return !*text && isfinite(*number);
}

// How many bytes the first character has, or 0 if it is broken or would act on a terminal.
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (*text < 0x80) {
        return *text >= ' ' && *text != 0x7F;
    }
    if (*text < 0xC0 || *text >= 0xF8) {
        return 0;
    }
    size_t length = 2U + (*text >= 0xE0) + (*text >= 0xF0);
    uint32_t code = *text & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || reorders || surrogate ? 0 : length;
}

void crl_say(level_message *message, const char *format, ...) {
    const size_t full = sizeof message->text - 8;
    if (message->length >= full) {
        return;
    }
    char raw[sizeof message->text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    for (const unsigned char *at = (const unsigned char *)raw; *at && message->length < full;) {
        size_t length = printable_length(at);
        if (length) {
            memcpy(message->text + message->length, at, length);
            message->length += length;
            at += length;
        } else {
            message->length +=
                (size_t)snprintf(message->text + message->length, 5, "\\x%02X", *at++);
        }
    }
    if (message->length >= full) {
        memcpy(message->text + message->length, "...", 3);
        message->length += 3;
    }
    message->text[message->length] = '\0';
}
