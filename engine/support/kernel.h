// A kernel is an inner loop that uses vector (SIMD) instructions. On x86-64, each file named *_kernel.c is
// compiled twice: once for processors with AVX2, and once for any processor. Both versions do the same
// arithmetic in the same order, so their results are identical to the last bit.
//
//   KERNEL_DECLARE(int, f, int x);      in a header: declares f_avx2 and f_portable
//   int KERNEL_DEFINE(f)(int x) {...}   in the kernel's file: defines the version being compiled
//   KERNEL(f)(3)                        calls the version that suits this processor
#pragma once

#ifdef KERNEL_AVX2
#define KERNEL_DEFINE(name) name##_avx2
#else
#define KERNEL_DEFINE(name) name##_portable
#endif

#define KERNEL_DECLARE(Result, name, ...) Result name##_avx2(__VA_ARGS__), name##_portable(__VA_ARGS__)

// The benchmarks define KERNEL_PORTABLE_ONLY to measure how much faster AVX2 is.
#if defined(__x86_64__) && !defined(KERNEL_PORTABLE_ONLY)
#define KERNEL(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#else
#define KERNEL(name) name##_portable
#endif
