// Compiles the kernels once for each SIMD path.
#include "index/kernels.h"

#include "base/simd.h"
#include "index/hash_search.h"
#include "index/tree_walk.h"

#define CRM_LANES_SCALAR
#include "index/kernel_bodies.h"

#ifdef CRM_HAS_SSE2
#define CRM_LANES_SSE2
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#ifdef CRM_HAS_AVX2
#define CRM_LANES_AVX2
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#ifdef CRM_HAS_NEON
#define CRM_LANES_NEON
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#define CRM_LANES_DONE
#include "base/lanes.h"

const crm_kernels *crm_kernels_for(carom_simd simd) {
    switch (crm_simd_path(simd)) {
    case CAROM_SIMD_SCALAR:
        return &kernels_scalar;
#ifdef CRM_HAS_SSE2
    case CAROM_SIMD_SSE2:
        return &kernels_sse2;
#endif
#ifdef CRM_HAS_AVX2
    case CAROM_SIMD_AVX2:
        return &kernels_avx2;
#endif
#ifdef CRM_HAS_NEON
    case CAROM_SIMD_NEON:
        return &kernels_neon;
#endif
    default:
        carom_set_error(CAROM_ERROR_ARGUMENT, "def.simd is %d, not a path that can run here",
                        (int)simd);
        return NULL;
    }
}
