#include "base/simd.h"

// Each level doubles the table: first without its lane, then with that in front of the higher ones.
#define PICKS_0(lanes, count) (lanes) | (count) << 24, (lanes) << 3 | ((count) + 1) << 24
#define PICKS_1(lanes, count) PICKS_0(lanes, count), PICKS_0((lanes) << 3 | 1, (count) + 1)
#define PICKS_2(lanes, count) PICKS_1(lanes, count), PICKS_1((lanes) << 3 | 2, (count) + 1)
#define PICKS_3(lanes, count) PICKS_2(lanes, count), PICKS_2((lanes) << 3 | 3, (count) + 1)
#define PICKS_4(lanes, count) PICKS_3(lanes, count), PICKS_3((lanes) << 3 | 4, (count) + 1)
#define PICKS_5(lanes, count) PICKS_4(lanes, count), PICKS_4((lanes) << 3 | 5, (count) + 1)
#define PICKS_6(lanes, count) PICKS_5(lanes, count), PICKS_5((lanes) << 3 | 6, (count) + 1)
#define PICKS_7(lanes, count) PICKS_6(lanes, count), PICKS_6((lanes) << 3 | 7, (count) + 1)

const uint32_t crm_lane_picks[256] = {PICKS_7(0U, 0U)};

static bool processor_has_avx2(void) {
#if !defined(CRM_HAS_AVX2)
    return false;
#elif defined(_MSC_VER)
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    bool system_saves_registers = (basic[2] & (1 << 27)) && (_xgetbv(0) & 6) == 6;
    return system_saves_registers && (basic[2] & (1 << 28)) && (extended[1] & (1 << 5));
#else
    __builtin_cpu_init(); // a game may make its world in a static constructor
    return __builtin_cpu_supports("avx2");
#endif
}

carom_simd crm_simd_path(carom_simd choice) {
#if defined(CRM_HAS_SSE2)
    const carom_simd baseline = CAROM_SIMD_SSE2;
#elif defined(CRM_HAS_NEON)
    const carom_simd baseline = CAROM_SIMD_NEON;
#else
    const carom_simd baseline = CAROM_SIMD_SCALAR;
#endif
    carom_simd best = processor_has_avx2() ? CAROM_SIMD_AVX2 : baseline;
    if (choice == CAROM_SIMD_BEST || choice == best) {
        return best;
    }
    return choice == baseline || choice == CAROM_SIMD_SCALAR ? choice : CAROM_SIMD_BEST;
}

const char *carom_simd_name(carom_simd simd) {
    static const char *const names[] = {NULL, "scalar", "SSE2", "AVX2", "NEON"};
    return names[crm_simd_path(simd)];
}
