// libFuzzer's entry to the core: an input is a game for the monkey. It is played twice, the second
// time without vector instructions, with one allocation refused and perhaps with another history of
// the index, to the same end.
#include "monkey/monkey.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    game_record first = play_game(data, size, (game_rules){.checked = true});
    game_rules harder = {.fail_at = 1 + (size_t)(first.digest % first.allocations),
                         .simd = CAROM_SIMD_SCALAR,
                         .prepared = first.digest >> 63};
    REQUIRE(play_game(data, size, harder).digest == first.digest);
    return 0;
}
