// A monkey at the controls: any bytes are read as a game, a sequence of public calls with tidy and
// hostile arguments, and every answer is held against the promises and the slow reference.
#ifndef TESTS_MONKEY_MONKEY_H
#define TESTS_MONKEY_MONKEY_H

#include "support/allocator.h"
#include "support/reference.h"

#include "base/vec.h"

typedef struct game_rules {
    bool checked;   // hold the answers against the reference, which is most of the work
    size_t fail_at; // the allocation that fails, counted from 1; that turn is then taken again
    carom_simd simd;
    bool prepared; // bring the index up to date before some turns, which gives it another history
} game_rules;

typedef struct game_record {
    uint64_t digest; // of every answer and state: the same under any rules
    size_t allocations;
} game_record;

// Aborts at a broken promise. CAROM_TEST_TRACE in the environment prints each turn and argument.
game_record play_game(const uint8_t *bytes, size_t size, game_rules rules);

// What follows is for the turns.

#define FEW_BODIES 24                  // the most in an ordinary game
#define MOST_BODIES 400                // and in one with a crowd
#define TOO_DEEP (-1.125 * CAROM_SLOP) // the slop, and any rounding
#define OWNED_SHAPES 4
#define MOST_PARTS 48 // of a new shape: the reference's time grows with the product of two shapes'

// Which bodies are in which sensors, going by the events alone.
typedef struct stays {
    carom_body bodies[MOST_BODIES];             // by index, as the latest enter named them
    uint8_t open[MOST_BODIES][MOST_BODIES / 8]; // by the sensor's index, a bit for the body's
    size_t count;
} stays;

// A carom_index, and the boxes that it should hold.
typedef struct boxes {
    carom_index *index;
    carom_bounds bounds[MOST_BODIES];
    bool held[MOST_BODIES];
} boxes;

typedef struct monkey {
    const uint8_t *bytes;
    size_t size, position;
    rng *improvised; // if set, it stands in for the bytes
    game_rules rules;
    bool traced, hostile, crowded;
    carom_vec base; // of the small area where tidy things stand
    test_heap heap;
    carom_allocator allocator;
    uint64_t digest;
    size_t hits;         // so far
    carom_status status; // of this turn's call
    carom_world *world;
    uint64_t checksum; // of the world, after the last turn
    carom_shape owned[OWNED_SHAPES];
    carom_body removed;
    stays stays, saved_stays;
    carom_snapshot *saved;
    uint64_t saved_checksum;
    carom_watcher watcher;
    carom_clock clock;
    carom_pacer pacer;
    boxes boxes;
} monkey;

// A turn draws its arguments, makes one call that can fail, and tells `answered` about it.
typedef struct monkey_turn {
    const char *name;
    void (*take)(monkey *m);
    bool changes_world;
} monkey_turn;

// clang-format off
#define QUESTION(take) {#take, take, false}
#define CHANGE(take) {#take, take, true}
// clang-format on

// Each list ends with a zeroed turn.
extern const monkey_turn MAKING_TURNS[], PAIR_TURNS[], BODY_TURNS[], QUERY_TURNS[], MOTION_TURNS[],
    CROWD_TURNS[], INDEX_TURNS[], READING_TURNS[];

_Noreturn void break_promise(const char *claim, const char *file, int line);
#define REQUIRE(claim) ((claim) ? (void)0 : break_promise(#claim, __FILE__, __LINE__))

// Each returns whether the call succeeded, which must agree with the last error.
bool answered(monkey *m);
bool answered_if(monkey *m, bool succeeded);
bool answered_with(monkey *m, carom_status status);

// Each adds an answer to the game's digest. Numbers must be finite, and normals unit.
void note(monkey *m, uint64_t value);
void note_number(monkey *m, double value);
void note_vec(monkey *m, carom_vec value);
void note_normal(monkey *m, carom_vec normal);
void note_hit(monkey *m, const carom_hit *hit);
void note_shape(monkey *m, carom_shape shape);

// Arguments. Once the bytes run out, all are zero.
int draw_below(monkey *m, int count);
bool draw_one_in(monkey *m, int count);
double draw_number(monkey *m, int low, int high);
double draw_seconds(monkey *m);
carom_vec draw_vec(monkey *m, int low, int high);
carom_vec draw_place(monkey *m);
carom_vec draw_wide_place(monkey *m); // anywhere in a crowd
carom_vec draw_delta(monkey *m);
carom_vec draw_one_way(monkey *m);
int32_t draw_whole(monkey *m, int low, int high);
carom_cell draw_cell(monkey *m, int low, int high);
carom_anchor draw_anchor(monkey *m);
carom_tile draw_tile(monkey *m);
carom_shape draw_shape_at(monkey *m, carom_vec place); // borrows any data
carom_shape draw_shape(monkey *m);
carom_body draw_body(monkey *m);
carom_world *draw_world(monkey *m);
carom_body_def draw_def(monkey *m);
// From here until the turn ends, arguments come from this generator: a few bytes make a crowd.
void improvise(monkey *m, rng *random);

// The world's bodies at one moment. Retains their shapes.
typedef struct census {
    size_t count;
    size_t unread_events;
    carom_body bodies[MOST_BODIES];
    carom_shape shapes[MOST_BODIES];
    carom_body_def defs[MOST_BODIES];
    carom_bounds extents[MOST_BODIES];
} census;

census *take_census(const monkey *m);
void release_census(census *all);
bool census_meet(const census *all, size_t a, size_t b);
bool census_senses(const census *all, size_t sensor, size_t body);
// Whether their extents come within a unit: a cheap test that spares the reference.
bool census_near(const census *all, size_t a, size_t b);

// As REQUIRE, and prints the parts of the two shapes if it fails.
void print_parts(carom_shape shape);
#define REQUIRE_OF(a, b, claim)                                                                    \
    ((claim) ? (void)0                                                                             \
             : (print_parts(a), print_parts(b), break_promise(#claim, __FILE__, __LINE__)))

// A box of zero width or height overlaps nothing, however deep the reference finds it.
bool has_flat_box(carom_shape shape);
// Deeper in each other than the slop and any rounding, by the reference.
bool surely_overlap(carom_shape a, carom_shape b, bool one_ways);
// No deeper than the slop less any rounding.
bool surely_clear(carom_shape a, carom_shape b, bool one_ways);

void check_move(const monkey *m, const census *before, carom_body body, const carom_move_def *def,
                const carom_move *move);
// After a call that moves many, no two that were clear of each other overlap. Only a `pushed` solid
// may end in others: in those that it left standing, and those that it crushed.
void check_still_clear(const monkey *m, const census *before, carom_body pushed,
                       const carom_push *push);
// A bullet without a pull goes straight through a step, so all its path is known.
void check_bullets(const monkey *m, const census *before);

// Reads the sensor events, and holds them against `stays` and the world.
void read_events(monkey *m);
// Whether the body has entered the sensor since this many events were waiting.
bool entered_since(const monkey *m, size_t waiting, carom_body sensor, carom_body body);

#endif
