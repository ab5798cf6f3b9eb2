// The few things that compilers spell differently.
#ifndef CRM_BASE_COMPILER_H
#define CRM_BASE_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Carom needs exact IEEE arithmetic: compile it without fast-math"
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

#define CRM_INLINE static __forceinline
#define CRM_NOINLINE __declspec(noinline)
#define CRM_THREAD_LOCAL __declspec(thread)
#define CRM_UNLIKELY(condition) (condition)
#define CRM_PREFETCH(address) ((void)(address))

// The index of the lowest set bit. `bits` is not zero.
CRM_INLINE int crm_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}

CRM_INLINE int crm_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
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
