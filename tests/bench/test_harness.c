// A benchmark's figures count only if its runners take turns and wrong answers fail it.
#include "support/testing.h"

#include "harness.h"

static char calls[64];

static double note(char letter) {
    calls[strlen(calls)] = letter;
    return 100;
}

static void prepare(void *state) {
    (void)state;
    note('p');
}

static double run_carom(void *state) {
    (void)state;
    return note('c');
}

// It drifts by `*state` each round.
static double run_peer(void *state) {
    return note('P') + *(double *)state * (double)strlen(calls);
}

static void run_case(const char *name, double drift, double tolerance) {
    memset(calls, 0, sizeof calls);
    bench_run(&(bench_case){.name = name,
                            .rounds = 2,
                            .tolerance = tolerance,
                            .carom = {.run = run_carom, .prepare = prepare},
                            .peers = {{.name = "absent"}, {"peer", run_peer, NULL, &drift}}});
}

TEST(runners_take_turns_on_wanted_cases_and_must_agree) {
    bench_start(3, (char *[]){"bench", "rays", "long"});
    run_case("rays short", 1, 0);
    assert_string_equal(calls, "");

    run_case("long rays", 0, 0);
    assert_string_equal(calls, "pcPpcPpcP");
    run_case("long rays", 1, 0.1);
    assert_int_equal(bench_finish(), 0);

    run_case("long rays", 1, 0.08); // only the last round is out
    assert_int_equal(bench_finish(), 1);
    assert_false(bench_agree("long rays", "peer", 1, NAN, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runners_take_turns_on_wanted_cases_and_must_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
