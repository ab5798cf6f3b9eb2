// Times Carom beside its peers in one process, checks that the answers agree, and prints ratios.
//
// Each bench_NAME.c is a program. Its arguments are a filter: only cases whose names hold every one
// of them are run. Guard a peer's code with `#ifdef BENCH_CHIPMUNK` or `#ifdef BENCH_BOX2D`.
//
//     int main(int argc, char **argv) {
//         bench_start(argc, argv);
//         if (bench_wanted("rays short")) {
//             scene *scene = scene_new();
//             bench_run(&(bench_case){
//                 .name = "rays short", .operations = RAYS, .goal = 2,
//                 .carom = {.run = cast_with_carom, .state = scene},
//                 .peers = {{.name = "Box2D", .run = cast_with_box2d, .state = scene}}});
//             scene_free(scene);
//         }
//         return bench_finish();
//     }
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "support/random.h" // the tests' seeded random numbers

#include <stdbool.h>
#include <stddef.h>

// With fewer distinct cases than this, the branch predictor learns them.
#define BENCH_DISTINCT_CASES 32768
#define BENCH_MAX_PEERS 4
#define BENCH_MAX_ROUNDS 4001

typedef struct bench_runner {
    const char *name;
    // One round of the work. Returns its answer, such as a count of hits or a sum of their times.
    double (*run)(void *state);
    void (*prepare)(void *state); // optional: called before each round, and not timed
    void *state;
} bench_runner;

typedef struct bench_case {
    const char *name;
    size_t operations; // in one round; times are shown for one operation; default 1
    int rounds;        // timed ones, after one to warm up; default 9
    bool cold;   // the worst includes that first round: for frames, where a late build would show
    double goal; // the least ratio wanted against the fastest peer; default none
    double tolerance; // how far a peer's answer may differ, as a fraction of Carom's; default 0
    bench_runner carom;
    bench_runner peers[BENCH_MAX_PEERS]; // those without `run` are skipped
} bench_case;

// Seconds for one operation, over the timed rounds.
typedef struct bench_timing {
    double median, worst;
    double ratio; // from bench_run: the fastest peer's median over Carom's, if there is a peer
} bench_timing;

void bench_start(int argc, char **argv);

// Whether the filter lets a case through. Ask before building a costly scene.
bool bench_wanted(const char *name);

// Runs a wanted case and prints its row. Carom and its peers take turns, round by round, so that
// noise falls on all alike, and every round's answers must agree. Returns Carom's timing.
bench_timing bench_run(const bench_case *work);

// For checks of your own. Unless `theirs` is within `tolerance` of `ours`, as a fraction of it,
// this says so and the program will fail.
bool bench_agree(const char *name, const char *peer, double ours, double theirs, double tolerance);

// Prints a row for a figure that is not a time, such as bytes a body, beside the most it may be.
void bench_figure(const char *name, double value, const char *unit, double limit);

// Prints how much longer a round took with ten times the operations: at most fifteen times.
void bench_growth(const char *name, bench_timing small, bench_timing large);

// The exit status: 1 if any answers disagreed. A missed goal is shown, and is not a failure.
int bench_finish(void);

// Seconds on a monotonic clock.
double bench_now(void);

// Zeroed memory for a scene; ends the program if there is none. Release it with free.
void *bench_allocate(size_t count, size_t size);

#endif
