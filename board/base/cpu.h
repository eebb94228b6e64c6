/* What the processor that runs the program can do. */
#pragma once

#include <stdbool.h>

/* A function marked TARGET_AVX2 may use AVX2, FMA and BMI; call it only if cpu_has_avx2(). */
#ifdef __x86_64__
#define TARGET_AVX2 __attribute__((target("avx2,fma,bmi,bmi2,popcnt")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw"))) /* Likewise. */
#else
#define TARGET_AVX2
#endif

bool cpu_has_avx2(void); /* Cheap enough to ask at every node. */
bool cpu_has_avx512(void);

/* The number of processors that are online, at least 1. */
int cpu_count(void);
