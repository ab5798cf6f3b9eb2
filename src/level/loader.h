// What every step of one load shares: memory, the limits and the first failure.
//
// Names that the reader's files share begin `crl_` or `CRL_`, so that none can clash with the
// core's.
//
// A failure sticks. After it allocations return NULL and look-ups their defaults, so a reader
// checks only where it would otherwise use something that is missing.
#ifndef CRL_LOADER_H
#define CRL_LOADER_H

#include <carom/level.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define CRL_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define CRL_PRINTF(at)
#endif

typedef struct tree_node tree_node;

// Memory that is handed out bit by bit and released all at once.
typedef struct level_arena {
    carom_allocator allocator;
    struct arena_block *blocks;
    char *next;
    size_t left;
} level_arena;

typedef enum level_budget {
    BUDGET_BYTES,
    BUDGET_FILES,
    BUDGET_NODES,
    BUDGET_CELLS,
    BUDGET_SHAPES,
    BUDGET_COUNT,
} level_budget;

// From 64-bit keys to pointers.
typedef struct level_table {
    struct table_slot *slots;
    size_t count, capacity;
} level_table;

typedef struct level_loader {
    const char *path;
    const carom_level_def *def;
    level_arena *kept;   // lasts as long as the level
    level_arena scratch; // lasts until the load ends
    level_table files;
    uint64_t spent[BUDGET_COUNT];
    int depth; // of files being read inside one another
    bool failed;
    int system_error; // the errno behind a file that could not be read
} level_loader;

// An array that grows in scratch memory.
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define LIST_RESERVE(loader, list, more)                                                           \
    ((list).items = crl_grow(loader, (list).items, (list).count + (more), &(list).capacity,        \
                             sizeof *(list).items))

// Adds a zeroed item, and gives its address or NULL. Earlier items may move.
#define LIST_PUSH(loader, list)                                                                    \
    (LIST_RESERVE(loader, list, 1), (loader)->failed ? NULL : &(list).items[(list).count++])

// ---- arena.c ----

// `crl_keep` and `crl_scratch` give zeroed memory; `crl_reserve` leaves it untouched.
void *crl_reserve(level_loader *loader, level_arena *arena, size_t count, size_t size);
void *crl_keep(level_loader *loader, size_t count, size_t size);
void *crl_scratch(level_loader *loader, size_t count, size_t size);
void *crl_keep_copy(level_loader *loader, const void *items, size_t count, size_t size);
// "" after a failure.
const char *crl_copy_text(level_loader *loader, level_arena *arena, const char *text);
void *crl_grow(level_loader *loader, void *items, size_t needed, size_t *capacity, size_t size);
void crl_arena_free(level_arena *arena);

// ---- table.c ----

// Where the key's value is stored, which holds NULL if the key is new. It moves as the table grows.
void **crl_table_slot(level_loader *loader, level_table *table, uint64_t key);

// ---- failure.c ----

// Each records the first failure only, with the file and place of `at`, or the level's path if that
// is NULL. They return false.
bool crl_fail(level_loader *loader, carom_status status, const tree_node *at, const char *format,
              ...) CRL_PRINTF(4);
#define crl_malformed(loader, ...) crl_fail(loader, CAROM_ERROR_FORMAT, __VA_ARGS__)
bool crl_out_of_memory(level_loader *loader);
bool crl_too_deep(level_loader *loader, const tree_node *at);
bool crl_missing_library(level_loader *loader, const tree_node *at, const char *what,
                         const char *package);

// Whether that much more is within the limit. The second call also counts it.
bool crl_afford(level_loader *loader, level_budget budget, uint64_t amount, const tree_node *at);
bool crl_spend(level_loader *loader, level_budget budget, uint64_t amount, const tree_node *at);

#endif
