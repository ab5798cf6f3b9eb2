// Long games that use every kind of motion end in the same bits with every compiler, processor and
// SIMD path.
#include "base/digest.h"
#include "motion/bustle.h"
#include "support/testing.h"

#include <inttypes.h>

#define FRAMES 400

typedef struct outcome {
    uint64_t checksum; // of the last state
    uint64_t results;  // a digest of what every call returned
} outcome;

// THE NUMBERS. A change that is meant to alter results or the layout of the state alters these:
// paste in the rows that the failure prints. If they differ on one platform alone, that is a bug.
static const outcome golden[] = {
    {0xBA88276CFC742680U, 0x197E62593F239B87U},
    {0xA378E2D7181E5DC7U, 0xC3D9A6D4B376DBA0U},
    {0xE2CD092D341CAE28U, 0xD0D8BD4C5E067DCAU},
};

static const bustle_def games[COUNT(golden)] = {
    {.seed = 1, .crowd = 40},
    {.seed = 6, .crowd = 40, .on_grid = true},
    {.seed = 3, .crowd = 90, .many_roles = true},
};

static outcome outcome_of(bustle_def def, carom_simd simd) {
    def.world.simd = simd;
    bustle game = bustle_new(def);
    outcome end = {0, 0};
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        end.results = crm_digest(end.results, bustle_play(&game, frame));
    }
    end.checksum = carom_world_checksum(game.world);
    // A game in which little happens would prove little.
    const size_t counts[] = {game.move_hits, game.step_hits,     game.pace_hits, game.crushes,
                             game.events,    game.pixels_edited, game.removals};
    for (size_t i = 0; i < COUNT(counts); i++) {
        assert_in_range(counts[i], 20, SIZE_MAX);
    }
    bustle_free(&game);
    return end;
}

TEST(every_simd_path_gives_the_golden_checksums) {
    for (carom_simd simd = CAROM_SIMD_SCALAR; simd <= CAROM_SIMD_NEON; simd++) {
        if (!carom_simd_name(simd)) {
            continue;
        }
        outcome ends[COUNT(golden)];
        for (size_t i = 0; i < COUNT(golden); i++) {
            ends[i] = outcome_of(games[i], simd);
        }
        if (memcmp(ends, golden, sizeof golden) != 0) {
            print_error("On the %s path, `golden` in %s would be:\n", carom_simd_name(simd),
                        __FILE__);
            for (size_t i = 0; i < COUNT(golden); i++) {
                print_error("    {0x%016" PRIX64 "U, 0x%016" PRIX64 "U},\n", ends[i].checksum,
                            ends[i].results);
            }
            fail();
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_simd_path_gives_the_golden_checksums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
