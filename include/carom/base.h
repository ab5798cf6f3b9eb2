// Vectors, bounds, errors and memory: what every other header builds on.
//
// Units are yours, usually pixels, and y points down. Angles are in degrees, clockwise on screen.
#ifndef CAROM_BASE_H
#define CAROM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CAROM_VERSION "0.1.0"

#if defined(_WIN32) && defined(CAROM_BUILDING_SHARED)
#define CAROM_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAROM_EXPORT __attribute__((visibility("default")))
#else
#define CAROM_EXPORT
#endif

#ifdef __cplusplus
#define CAROM_API extern "C" CAROM_EXPORT
#else
#define CAROM_API CAROM_EXPORT
#endif

// Shapes overlap when one is deeper in the other than this (2^-20). Any less is touching.
#define CAROM_SLOP (1.0 / 1048576.0)

// No number may be larger than this (2^24), so that rounding stays far below the slop.
#define CAROM_MAX_NUMBER 16777216.0

typedef struct carom_vec {
    double x, y;
} carom_vec;

typedef struct carom_bounds {
    carom_vec min, max;
} carom_bounds;

// A body in a world. Zero is null, and the handle of a removed body stays invalid.
typedef uint64_t carom_body;

// In option structs zero means the default. Where zero is also a value that you may mean, the field
// is one of these two, and you write `.hits = CAROM_SET(0)`. Any other value counts as set.
typedef struct carom_optional_bits {
    uint32_t value;
    bool set;
} carom_optional_bits;

typedef struct carom_optional_number {
    double value;
    bool set;
} carom_optional_number;

// clang-format off
#define CAROM_SET(value) {(value), true}
// clang-format on

typedef enum carom_status {
    CAROM_OK,
    CAROM_ERROR_ARGUMENT,   // NaN, out of range, a negative size, a null pointer, the wrong kind
    CAROM_ERROR_STALE_BODY, // the handle is null, or its body was removed
    CAROM_ERROR_MEMORY,     // the allocator refused
    CAROM_ERROR_LIMIT,      // past a stated limit of size or nesting
    CAROM_ERROR_FILE,       // a file could not be read
    CAROM_ERROR_FORMAT,     // a file was read and makes no sense
} carom_status;

typedef struct carom_error {
    carom_status status;
    const char *message; // names the argument and its value; lasts until this thread's next error
} carom_error;

// The latest failure on this thread. A call that succeeds leaves it alone, so clear it first to
// tell a failure from an answer of false or zero.
CAROM_API carom_error carom_last_error(void);
CAROM_API void carom_clear_error(void);

// Records a failure, for code that extends Carom and reports its errors the same way. Takes
// printf's format, which may quote the previous message. Always returns false.
CAROM_API bool carom_set_error(carom_status status, const char *format, ...)
#if defined(__GNUC__) && !defined(_WIN32)
    __attribute__((format(printf, 2, 3)))
#endif
    ;

// Give both functions or neither, which means malloc, realloc and free. `allocate` returns memory
// aligned as malloc's is, or NULL, which Carom reports as CAROM_ERROR_MEMORY.
typedef struct carom_allocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} carom_allocator;

// The vector instructions that an index uses. Every path gives the same results.
typedef enum carom_simd {
    CAROM_SIMD_BEST, // the fastest that this processor has
    CAROM_SIMD_SCALAR,
    CAROM_SIMD_SSE2,
    CAROM_SIMD_AVX2,
    CAROM_SIMD_NEON,
} carom_simd;

// "AVX2", "SSE2", "NEON" or "scalar", or NULL for a path that cannot run here. For CAROM_SIMD_BEST
// it names the path that worlds and indexes use by default.
CAROM_API const char *carom_simd_name(carom_simd simd);

// The unit vector (cosine, sine) at an angle: exact at right angles, and the same on every machine.
CAROM_API carom_vec carom_direction(double degrees);

#endif
