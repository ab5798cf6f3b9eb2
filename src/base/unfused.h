// GCC 12 fuses multiplies and adds as it vectorizes, even under -ffp-contract=off, when a flag such
// as -march=native offers it the instructions. This comes before every other header of the core.
#ifndef CRM_BASE_UNFUSED_H
#define CRM_BASE_UNFUSED_H

#if defined(__GNUC__) && !defined(__clang__)
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
#pragma GCC target("no-fma,no-fma4,no-avx512f")
#elif defined(__ARM_FEATURE_COMPLEX) || defined(__ARM_FEATURE_SVE)
#pragma GCC optimize("no-tree-vectorize,fp-contract=off")
#endif
#endif

#endif
