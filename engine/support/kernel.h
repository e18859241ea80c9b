// A file named *_kernel.c is compiled twice on x86-64: for AVX2, and for any processor. The twins do the
// same arithmetic in the same order, so they give the same bits, and the processor picks one at run time.
#pragma once

#ifdef KERNEL_AVX2
#define KERNEL_DEFINE(name) name##_avx2
#else
#define KERNEL_DEFINE(name) name##_portable
#endif

#define KERNEL_DECLARE(Result, name, ...) Result name##_avx2(__VA_ARGS__), name##_portable(__VA_ARGS__)

// KERNEL_PORTABLE_ONLY is for measuring what AVX2 is worth.
#if defined(__x86_64__) && !defined(KERNEL_PORTABLE_ONLY)
#define KERNEL(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#else
#define KERNEL(name) name##_portable
#endif
