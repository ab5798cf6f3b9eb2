// Which SIMD paths this build holds, and which of them the processor can run.
#ifndef CRM_BASE_SIMD_H
#define CRM_BASE_SIMD_H

#include "base/compiler.h"

#include <carom/base.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>
#define CRM_HAS_SSE2
// GCC for Windows misaligns 32-byte values on the stack, and clang-cl hides the AVX2 intrinsics.
#if !defined(_WIN32) || (defined(_MSC_VER) != defined(__clang__))
#define CRM_HAS_AVX2
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define CRM_HAS_NEON
#endif

// The path that a choice stands for, or CAROM_SIMD_BEST if it cannot run here.
carom_simd crm_simd_path(carom_simd choice);

// Whether AVX2 is known to run here, for calls too short to ask crm_simd_path. It may say no where
// that says yes.
CRM_INLINE bool crm_avx2_at_a_glance(void) {
#if defined(CRM_HAS_AVX2) && !defined(_MSC_VER)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

// For each set of eight lanes: their numbers, three bits each, and from bit 24 how many they are.
extern const uint32_t crm_lane_picks[256];

#endif
