/* Small arithmetic on measurements. */
#pragma once

#include <math.h>

/* Unlike fminf() and fmaxf(), these need not care for NaN, so they compile to one instruction. */
static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamped(float value, float low, float high)
{
    return float_min(float_max(value, low), high);
}

/* 0 at `from`, 1 at `to`, and level beyond them: a threshold without a cliff. */
static inline float ramp(float value, float from, float to)
{
    return clamped((value - from) / (to - from), 0, 1);
}

static inline float blend(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* The value with that share of the others below it, or 0 if there are none. Reorders them. */
float quantile(float *values, int count, float share);

static inline float median(float *values, int count)
{
    return quantile(values, count, 0.5f);
}
