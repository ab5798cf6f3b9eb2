// Names, numbers and messages, read and written the same way in every locale.
#ifndef CRL_TEXT_H
#define CRL_TEXT_H

#include "loader.h"

static inline bool crl_is_blank(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

// Equal but for the case of A to Z.
bool crl_same_name(const char *a, const char *b);

// What is left of `text` if it begins with `name`, in either case; otherwise NULL.
const char *crl_after_name(const char *text, const char *name);

// Whether a name such as "Wall_tops2" or "OneWayLedge" holds one of `words`, which are in lower
// case and end with NULL. Two neighbouring words also count as the one that they spell. A word
// after "no", "non" or "not" does not count.
bool crl_has_word(const char *name, const char *const *words);

// Reads a whole text as a finite decimal number.
bool crl_parse_number(const char *text, double *number);

// Text that is safe on a terminal. What does not fit is cut, and marked "...".
typedef struct level_message {
    char text[2000];
    size_t length;
} level_message;

// Appends printf's output, with control characters and broken UTF-8 spelled as \xNN.
void crl_say(level_message *message, const char *format, ...) CRL_PRINTF(2);

#endif
