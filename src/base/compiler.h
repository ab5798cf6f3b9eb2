// The few things that compilers spell differently.
#ifndef CRM_BASE_COMPILER_H
#define CRM_BASE_COMPILER_H

#include "base/arithmetic.h"

#include <stdbool.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define CRM_INLINE static __forceinline
#define CRM_NOINLINE __declspec(noinline)
#define CRM_THREAD_LOCAL __declspec(thread)
#define CRM_UNLIKELY(condition) (condition)
#define CRM_PREFETCH(address) ((void)(address))
#define CRM_UNROLL
#define CRM_ROLLED

// The index of the lowest set bit. `bits` is not zero.
CRM_INLINE int crm_lowest_bit(uint64_t bits) {
    unsigned long index;
#ifdef _WIN64
    _BitScanForward64(&index, bits);
#else
    if (!_BitScanForward(&index, (unsigned long)bits)) {
        _BitScanForward(&index, (unsigned long)(bits >> 32));
        index += 32;
    }
#endif
    return (int)index;
}

CRM_INLINE int crm_highest_bit(uint64_t bits) {
    unsigned long index;
#ifdef _WIN64
    _BitScanReverse64(&index, bits);
#else
    if (_BitScanReverse(&index, (unsigned long)(bits >> 32))) {
        index += 32;
    } else {
        _BitScanReverse(&index, (unsigned long)bits);
    }
#endif
    return (int)index;
}

// Adds atomically and returns the new count.
CRM_INLINE long crm_atomic_add(long *count, long amount) {
    return _InterlockedExchangeAdd(count, amount) + amount;
}
#else
#define CRM_INLINE static inline __attribute__((always_inline))
#define CRM_NOINLINE __attribute__((noinline))
#define CRM_THREAD_LOCAL _Thread_local
#define CRM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define CRM_PREFETCH(address) __builtin_prefetch(address)
// Goes before a hot loop of four turns.
#define CRM_UNROLL _Pragma("GCC unroll 4")
// Goes before a loop of a few turns over a long array, which GCC would write out in full.
#define CRM_ROLLED _Pragma("GCC unroll 1")

CRM_INLINE int crm_lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

CRM_INLINE int crm_highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
CRM_INLINE long crm_atomic_add(long *count, long amount) {
    return __atomic_add_fetch(count, amount, __ATOMIC_ACQ_REL);
}
#endif

#endif
