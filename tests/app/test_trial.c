// A trial must be repeatable, meet the level, and notice a library that lets bodies through.
#include "support/testing.h"

#include "stress/trial.h"
#include "stress/wander.h"
#include "vec.h"

static const carom_bounds AREA = {{0, 0}, {400, 300}};

typedef struct sightings {
    size_t faults[FAULT_COUNT];
    size_t kinds[CAROM_MASK + 1];
    double fastest, slowest;
} sightings;

static void watch(size_t body, const move_record *move, verdict result, void *user) {
    (void)body;
    sightings *seen = user;
    seen->faults[result.fault]++;
    seen->kinds[move->start.kind]++;
    seen->fastest = greater(seen->fastest, vec_length(move->delta));
    seen->slowest = lesser(seen->slowest, vec_length(move->delta));
    if (move->deed == DEED_RESHAPE) {
        return; // a shape that was refused may lie anywhere
    }
    carom_vec end = vec_add(carom_shape_anchor(move->start, CAROM_CENTER), move->moved);
    assert_true(end.x > AREA.min.x && end.x < AREA.max.x && end.y > AREA.min.y &&
                end.y < AREA.max.y);
}

// With `sabotage`, the solids vanish from the world once the audit has taken its copy of them.
static trial_totals run_kind(bool characters, uint64_t seed, bool sabotage, sightings *seen) {
    *seen = (sightings){.slowest = INFINITY};
    carom_world *world = carom_world_new(NULL);
    carom_body solids[] = {
        carom_world_add(world, carom_segment(vec(200, 0), vec(220, 200)), NULL),
        carom_world_add(world, carom_circle(100, 100, 40), NULL),
        carom_world_add(world, carom_box(250, 150, 100, 4), &(carom_body_def){.one_way = {0, -1}}),
    };
    trial *run = trial_new(&(trial_def){world, AREA, 100, seed, watch, seen, characters});
    assert_non_null(run);
    if (sabotage) {
        carom_bodies_remove(world, solids, COUNT(solids));
    }
    for (int frame = 0; frame < 100; frame++) {
        assert_true(trial_run_frame(run));
    }
    assert_true(trial_finish(run));
    trial_totals totals = trial_totals_of(run);
    trial_free(run);
    carom_world_free(world);
    return totals;
}

static trial_totals run_trial(uint64_t seed, bool sabotage, sightings *seen) {
    return run_kind(false, seed, sabotage, seen);
}

TEST(an_open_level_keeps_its_bodies_and_has_no_faults) {
    sightings seen;
    trial_totals totals = run_trial(1, false, &seen);
    assert_int_equal(totals.moves, 10000);
    assert_int_equal(totals.faults, 0);
    assert_true(totals.moves_that_hit > 500 && totals.pairs > 100);
    assert_true(seen.kinds[CAROM_BOX] && seen.kinds[CAROM_CIRCLE] && seen.kinds[CAROM_CAPSULE]);
    assert_true(seen.slowest < 1 && seen.fastest > 9000 && seen.fastest <= WANDER_TOP_SPEED);
}

TEST(the_seed_decides_the_run) {
    sightings seen;
    uint64_t pairs = run_trial(7, false, &seen).pairs;
    assert_int_equal(run_trial(7, false, &seen).pairs, pairs);
    assert_int_not_equal(run_trial(8, false, &seen).pairs, pairs);
}

TEST(solids_that_fail_to_block_are_counted_as_faults) {
    sightings seen;
    trial_totals totals = run_trial(1, true, &seen);
    assert_true(seen.faults[FAULT_ENDED_INSIDE] > 0);
    assert_true(seen.faults[FAULT_CROSSED] > 0);
    assert_true(seen.faults[FAULT_CROSSED_ONE_WAY] > 0);
    assert_int_equal(totals.faults, totals.moves - seen.faults[NO_FAULT]);
}

TEST(characters_do_all_that_the_audit_looks_at) {
    sightings seen;
    trial_totals totals = run_kind(true, 1, false, &seen);
    assert_int_equal(totals.moves, 10000);
    assert_int_equal(totals.faults, 0);
    assert_true(totals.moves_on_floor > 1000 && totals.moves_at_rest > 500);
    assert_true(totals.jumps > 10 && totals.crouches > 10 && totals.drops > 0);
    assert_true(totals.pushed > 100 && totals.enters > 10);
    assert_int_equal(totals.enters, totals.exits);
    assert_int_equal(run_kind(true, 1, false, &seen).pushed, totals.pushed);
}

TEST(characters_that_go_through_solids_are_counted_as_faults) {
    sightings seen;
    run_kind(true, 1, true, &seen);
    assert_true(seen.faults[FAULT_ENDED_INSIDE] > 0);
    assert_true(seen.faults[FAULT_CROSSED] > 0);
}

static void ignore(size_t body, const move_record *move, verdict result, void *user) {
    (void)body, (void)move, (void)result, (void)user;
}

TEST(bodies_find_a_small_solid_in_a_vast_level) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(4e6, 4e6, 100, 100), NULL);
    trial *run = trial_new(&(trial_def){world, {{0, 0}, {8e6, 8e6}}, 1000, 1, ignore, NULL, false});
    assert_true(trial_run_frame(run));
    assert_true(trial_totals_of(run).moves_that_hit > 0);
    trial_free(run);
    carom_world_free(world);
}

TEST(a_level_without_room_is_an_error) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(0, 0, 400, 300), NULL);
    assert_null(trial_new(&(trial_def){world, AREA, 10, 1, watch, NULL, false}));
    assert_error(CAROM_ERROR_LIMIT, "no free spot");
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_level_keeps_its_bodies_and_has_no_faults),
        cmocka_unit_test(the_seed_decides_the_run),
        cmocka_unit_test(solids_that_fail_to_block_are_counted_as_faults),
        cmocka_unit_test(characters_do_all_that_the_audit_looks_at),
        cmocka_unit_test(characters_that_go_through_solids_are_counted_as_faults),
        cmocka_unit_test(bodies_find_a_small_solid_in_a_vast_level),
        cmocka_unit_test(a_level_without_room_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
