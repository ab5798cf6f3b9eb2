#define _POSIX_C_SOURCE 200809L // for clock_gettime

#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    DEFAULT_ROUNDS = 9,
    MAX_RUNNERS = 1 + BENCH_MAX_PEERS,
};

static struct {
    char **filter;
    int filter_count;
    bool heading_printed;
    int disagreements;
} program;

void bench_start(int argc, char **argv) {
    program.filter = argv + 1;
    program.filter_count = argc - 1;
}

int bench_finish(void) {
    return program.disagreements ? EXIT_FAILURE : EXIT_SUCCESS;
}

bool bench_wanted(const char *name) {
    for (int i = 0; i < program.filter_count; i++) {
        if (!strstr(name, program.filter[i])) {
            return false;
        }
    }
    return true;
}

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void *bench_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        fprintf(stderr, "no memory for %zu items of %zu bytes\n", count, size);
        exit(EXIT_FAILURE);
    }
    return memory;
}

bool bench_agree(const char *name, const char *peer, double ours, double theirs, double tolerance) {
    if (fabs(ours - theirs) <= tolerance * fabs(ours)) {
        return true;
    }
    fprintf(stderr, "%s: the answers DISAGREE: Carom gives %.17g, %s gives %.17g\n", name, ours,
            peer, theirs);
    program.disagreements++;
    return false;
}

static void start_row(const char *name) {
    if (!program.heading_printed) {
        program.heading_printed = true;
        printf("\n%-44s %10s %10s  %-16s %10s %10s %8s  %s\n", "case", "Carom", "worst",
               "fastest peer", "median", "worst", "ratio", "goal");
#ifndef BENCH_CHIPMUNK
        puts("(Chipmunk is left out: it was not found when this was built)");
#endif
#ifndef BENCH_BOX2D
        puts("(Box2D is left out: no version 3 was found when this was built)");
#endif
    }
    printf("%-44s", name);
}

static void end_row(void) {
    putchar('\n');
    fflush(stdout);
}

static void print_time(double seconds, int width) {
    static const char *const units[] = {"ns", "us", "ms", "s "};
    double value = seconds * 1e9;
    int unit = 0;
    for (; value >= 1000 && unit < 3; unit++) {
        value /= 1000;
    }
    printf(" %*.*f %s", width, value < 10 ? 2 : 1, value, units[unit]);
}

static void print_timing(bench_timing timing) {
    print_time(timing.median, 7);
    print_time(timing.worst, 7);
}

// Runner 0 is Carom.
static void print_row(const bench_case *work, const bench_runner *runners,
                      const bench_timing *timings, int count) {
    start_row(work->name);
    print_timing(timings[0]);
    int fastest = 1;
    for (int i = 2; i < count; i++) {
        fastest = timings[i].median < timings[fastest].median ? i : fastest;
    }
    if (count > 1) {
        double ratio = timings[fastest].median / timings[0].median;
        printf("  %-16s", runners[fastest].name);
        print_timing(timings[fastest]);
        printf(" %7.2fx", ratio);
        if (work->goal > 0) {
            printf("  %gx %s", work->goal, ratio >= work->goal ? "met" : "MISSED");
        }
    }
    for (int i = 1; i < count; i++) {
        if (i != fastest) {
            printf("  | %s", runners[i].name);
            print_time(timings[i].median, 0);
        }
    }
    end_row();
}

void bench_figure(const char *name, double value, const char *unit, double limit) {
    if (bench_wanted(name)) {
        start_row(name);
        printf(" %10.1f %s; at most %g: %s", value, unit, limit, value <= limit ? "met" : "MISSED");
        end_row();
    }
}

void bench_growth(const char *name, bench_timing small, bench_timing large) {
    if (small.median > 0 && large.median > 0) { // else the filter left one out
        bench_figure(name, 10 * large.median / small.median, "times the time", 15);
    }
}

static int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// A peer built for AVX can leave the upper halves of the registers in use, which makes the SSE code
// that runs next up to three times slower.
static void clear_wide_registers(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx")) {
        __asm__ volatile("vzeroupper");
    }
#endif
}

static double time_round(const bench_runner *runner, double *answer) {
    if (runner->prepare) {
        runner->prepare(runner->state);
    }
    clear_wide_registers();
    double start = bench_now();
    *answer = runner->run(runner->state);
    return bench_now() - start;
}

bench_timing bench_run(const bench_case *work) {
    if (!bench_wanted(work->name)) {
        return (bench_timing){0};
    }
    bench_runner runners[MAX_RUNNERS] = {work->carom};
    int count = 1;
    for (int i = 0; i < BENCH_MAX_PEERS; i++) {
        if (work->peers[i].run) {
            runners[count++] = work->peers[i];
        }
    }
    int rounds = work->rounds > 0 ? work->rounds : DEFAULT_ROUNDS;
    rounds = rounds < BENCH_MAX_ROUNDS ? rounds : BENCH_MAX_ROUNDS;

    double seconds[MAX_RUNNERS][1 + BENCH_MAX_ROUNDS]; // round 0 warms up
    bool agreed = true;
    for (int round = 0; round <= rounds; round++) {
        double answers[MAX_RUNNERS];
        for (int i = 0; i < count; i++) {
            seconds[i][round] = time_round(&runners[i], &answers[i]);
        }
        for (int i = 1; i < count && agreed; i++) {
            agreed =
                bench_agree(work->name, runners[i].name, answers[0], answers[i], work->tolerance);
        }
    }

    double operations = work->operations ? (double)work->operations : 1;
    bench_timing timings[MAX_RUNNERS] = {0};
    for (int i = 0; i < count; i++) {
        double *timed = seconds[i] + 1;
        qsort(timed, (size_t)rounds, sizeof *timed, compare_seconds);
        double worst = fmax(timed[rounds - 1], work->cold ? seconds[i][0] : 0);
        timings[i] =
            (bench_timing){.median = timed[rounds / 2] / operations, .worst = worst / operations};
        double ratio = timings[i].median / timings[0].median;
        timings[0].ratio = i == 1 || ratio < timings[0].ratio ? ratio : timings[0].ratio;
    }
    print_row(work, runners, timings, count);
    return timings[0];
}
