// Seeded games for the monkey. `make fuzz` lets libFuzzer choose them instead.
#include "monkey/monkey.h"

typedef struct game {
    uint8_t bytes[1500];
} game;

static game seeded_game(uint64_t seed) {
    game result;
    rng random = {seed << 32};
    for (size_t i = 0; i < sizeof result.bytes; i++) {
        result.bytes[i] = (uint8_t)random_bits(&random);
    }
    return result;
}

static game_record play(const game *g, game_rules rules) {
    return play_game(g->bytes, sizeof g->bytes, rules);
}

TEST(random_calls_keep_every_promise_on_any_simd_path) {
    for (int seed = 0; seed < 150 * EFFORT; seed++) {
        game g = seeded_game((uint64_t)seed);
        assert_int_equal(
            play(&g, (game_rules){.checked = true}).digest,
            play(&g, (game_rules){.simd = CAROM_SIMD_SCALAR, .prepared = true}).digest);
    }
}

// A call that is refused memory either says so and changes nothing, or does without. Either way the
// game goes on as if nothing had happened.
TEST(each_allocation_can_fail) {
    for (int seed = 0; seed < 10 * EFFORT; seed++) {
        game g = seeded_game((uint64_t)seed);
        game_record plenty = play(&g, (game_rules){0});
        for (size_t n = 1; n <= plenty.allocations; n++) {
            assert_int_equal(play(&g, (game_rules){.fail_at = n}).digest, plenty.digest);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_keep_every_promise_on_any_simd_path),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
