// SIMD vectors for kernels (see kernel.h). A vector holds four or eight numbers, called its lanes.
//
// The compiler provides + - * / and the comparisons, which work on each lane separately. A comparison gives a
// mask: a vector with all bits set in the lanes where it is true, and zero in the others. This file adds the
// other operations that we need.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "engine/support/kernel.h"

enum { DOUBLE_LANES = 4, FLOAT_LANES = 8 };

typedef double Doubles __attribute__((vector_size(32)));
typedef int64_t Longs __attribute__((vector_size(32)));
typedef float Floats __attribute__((vector_size(32)));
typedef int32_t Ints __attribute__((vector_size(32)));

#define SIMD_INLINE static inline __attribute__((always_inline))

// The body of an operation: one AVX2 instruction, or a plain loop over the lanes i with the same result.
#ifdef KERNEL_AVX2
#include <immintrin.h>
#define LANEWISE(Type, instruction, lane_value) return (Type)(instruction)
#else
#define LANEWISE(Type, instruction, lane_value)                                                              \
    Type result = {0};                                                                                       \
    for (size_t i = 0; i < sizeof result / sizeof result[0]; i++) result[i] = (lane_value);                  \
    return result
#endif

SIMD_INLINE Doubles doubles_broadcast(double value) {
    return (Doubles){value, value, value, value};
}

SIMD_INLINE Doubles doubles_sqrt(Doubles a) {
    LANEWISE(Doubles, _mm256_sqrt_pd(a), sqrt(a[i]));
}

// Here and in the other min and max functions, the result is `b` if either value is NaN.
SIMD_INLINE Doubles doubles_min(Doubles a, Doubles b) {
    LANEWISE(Doubles, _mm256_min_pd(a, b), a[i] < b[i] ? a[i] : b[i]);
}

SIMD_INLINE Doubles doubles_max(Doubles a, Doubles b) {
    LANEWISE(Doubles, _mm256_max_pd(a, b), a[i] > b[i] ? a[i] : b[i]);
}

// `mask ? yes : no` in each lane. Only the sign bit of the mask counts.
SIMD_INLINE Doubles doubles_select(Longs mask, Doubles yes, Doubles no) {
    LANEWISE(Doubles, _mm256_blendv_pd(no, yes, (Doubles)mask), mask[i] < 0 ? yes[i] : no[i]);
}

// `mask ? a : 0` in each lane.
SIMD_INLINE Doubles doubles_or_zero(Longs mask, Doubles a) {
    return (Doubles)(mask & (Longs)a);
}

SIMD_INLINE Doubles doubles_abs(Doubles a) {
    return (Doubles)((Longs)a & INT64_MAX);
}

// Negates the lanes in which the sign bit of `signs` is set.
SIMD_INLINE Doubles doubles_flip_sign(Doubles a, Longs signs) {
    return (Doubles)((Longs)a ^ (signs & INT64_MIN));
}

// The smallest of the four lanes.
SIMD_INLINE double doubles_reduce_min(Doubles a) {
    a = doubles_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return doubles_min(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

SIMD_INLINE Floats floats_broadcast(float value) {
    return (Floats){value, value, value, value, value, value, value, value};
}

SIMD_INLINE Floats floats_lane_numbers(void) {
    return (Floats){0, 1, 2, 3, 4, 5, 6, 7};
}

SIMD_INLINE Floats floats_sqrt(Floats a) {
    LANEWISE(Floats, _mm256_sqrt_ps(a), sqrtf(a[i]));
}

SIMD_INLINE Floats floats_min(Floats a, Floats b) {
    LANEWISE(Floats, _mm256_min_ps(a, b), a[i] < b[i] ? a[i] : b[i]);
}

SIMD_INLINE Floats floats_max(Floats a, Floats b) {
    LANEWISE(Floats, _mm256_max_ps(a, b), a[i] > b[i] ? a[i] : b[i]);
}

SIMD_INLINE Floats floats_clamp(Floats a, float low, float high) {
    return floats_min(floats_max(a, floats_broadcast(low)), floats_broadcast(high));
}

// Rounds towards zero.
SIMD_INLINE Ints ints_from(Floats a) {
    return __builtin_convertvector(a, Ints);
}

// `bytes[at[i]]` in each lane i. AVX2 loads four bytes at each index, so the array needs three spare bytes.
SIMD_INLINE Ints ints_gather_bytes(const int8_t *bytes, Ints at) {
    LANEWISE(Ints,
             _mm256_srai_epi32(
                 _mm256_slli_epi32(_mm256_i32gather_epi32((const int *)bytes, (__m256i)at, 1), 24), 24),
             (int32_t)bytes[at[i]]);
}

// Bit i of the result is set if lane i of the mask is true.
SIMD_INLINE unsigned ints_mask_bits(Ints mask) {
#ifdef KERNEL_AVX2
    return (unsigned)_mm256_movemask_ps((Floats)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < FLOAT_LANES; i++) bits |= (unsigned)(mask[i] < 0) << i;
    return bits;
#endif
}

// Clamps each of eight bytes to [-limits[i], limits[i]]. The limits must be from 0 to 127.
SIMD_INLINE void bytes_clamp(int8_t *bytes, Ints limits) {
#ifdef KERNEL_AVX2
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)limits),
                                    _mm256_extracti128_si256((__m256i)limits, 1));
    __m128i high = _mm_packs_epi16(words, words), low = _mm_sub_epi8(_mm_setzero_si128(), high);
    _mm_storel_epi64((__m128i *)bytes,
                     _mm_max_epi8(_mm_min_epi8(_mm_loadl_epi64((__m128i *)bytes), high), low));
#else
    for (int i = 0; i < FLOAT_LANES; i++) {
        int32_t capped = bytes[i] < limits[i] ? bytes[i] : limits[i];
        bytes[i] = (int8_t)(capped > -limits[i] ? capped : -limits[i]);
    }
#endif
}

// Whether any lane of the mask is true.
SIMD_INLINE int longs_any(Longs mask) {
    return ints_mask_bits((Ints)mask) != 0;
}
