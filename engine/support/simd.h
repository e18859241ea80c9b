// Vectors of numbers for kernels. The compiler gives them the arithmetic operators, lane by lane, and a
// comparison gives a mask: all ones in the lanes where it holds. Here is the rest, each operation as an
// AVX2 instruction and as the plain loop that does the same.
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

// In these two, as in their twins for floats, `b` wins when either is not a number.
SIMD_INLINE Doubles doubles_min(Doubles a, Doubles b) {
    LANEWISE(Doubles, _mm256_min_pd(a, b), a[i] < b[i] ? a[i] : b[i]);
}

SIMD_INLINE Doubles doubles_max(Doubles a, Doubles b) {
    LANEWISE(Doubles, _mm256_max_pd(a, b), a[i] > b[i] ? a[i] : b[i]);
}

// Looks at the mask's sign bits alone.
SIMD_INLINE Doubles doubles_select(Longs mask, Doubles yes, Doubles no) {
    LANEWISE(Doubles, _mm256_blendv_pd(no, yes, (Doubles)mask), mask[i] < 0 ? yes[i] : no[i]);
}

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

SIMD_INLINE double doubles_reduce_min(Doubles a) {
    a = doubles_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return doubles_min(a, __builtin_shufflevector(a, a, 1, 0, 3, 2))[0];
}

SIMD_INLINE Floats floats_broadcast(float value) {
    return (Floats){value, value, value, value, value, value, value, value};
}

SIMD_INLINE Floats floats_counting(void) {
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

SIMD_INLINE Ints ints_from(Floats a) {
    return __builtin_convertvector(a, Ints);
}

// The signed bytes at eight places. May read three bytes past each.
SIMD_INLINE Ints ints_gather_bytes(const int8_t *bytes, Ints at) {
    LANEWISE(Ints,
             _mm256_srai_epi32(
                 _mm256_slli_epi32(_mm256_i32gather_epi32((const int *)bytes, (__m256i)at, 1), 24), 24),
             (int32_t)bytes[at[i]]);
}

// Bit i is lane i of the mask.
SIMD_INLINE unsigned ints_mask_bits(Ints mask) {
#ifdef KERNEL_AVX2
    return (unsigned)_mm256_movemask_ps((Floats)mask);
#else
    unsigned bits = 0;
    for (int i = 0; i < FLOAT_LANES; i++) bits |= (unsigned)(mask[i] < 0) << i;
    return bits;
#endif
}

// Brings each of eight signed bytes within ±limit. The limits run from 0 to 127.
SIMD_INLINE void bytes_limit(int8_t *bytes, Ints limits) {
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

SIMD_INLINE int longs_any(Longs mask) {
    return ints_mask_bits((Ints)mask) != 0;
}
