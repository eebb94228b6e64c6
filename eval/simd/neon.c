#include "eval/simd/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>

enum { LANES = 8, TILE = WIDTH_STEP / LANES };

static void update(int16_t *out, const int16_t *in, const Rows *rows, int width)
{
    for (ptrdiff_t at = 0; at < width; at += WIDTH_STEP) {
        int16x8_t sums[TILE];

        for (int i = 0; i < TILE; i++)
            sums[i] = vld1q_s16(in + at + i * LANES);
        for (int row = 0; row < rows->added_count; row++) {
            for (int i = 0; i < TILE; i++)
                sums[i] = vaddq_s16(sums[i], vld1q_s16(rows->added[row] + at + i * LANES));
        }
        for (int row = 0; row < rows->removed_count; row++) {
            for (int i = 0; i < TILE; i++)
                sums[i] = vsubq_s16(sums[i], vld1q_s16(rows->removed[row] + at + i * LANES));
        }
        for (int i = 0; i < TILE; i++)
            vst1q_s16(out + at + i * LANES, sums[i]);
    }
}

static void sum_features(int16_t *sums, const int16_t *table, const uint16_t *features, int count,
                         int units)
{
    for (ptrdiff_t at = 0; at < units; at += WIDTH_STEP) {
        int16x8_t own[TILE], both[TILE];

        for (int i = 0; i < TILE; i++)
            own[i] = both[i] = vdupq_n_s16(0);
        for (int n = 0; n < count; n++) {
            for (int i = 0; i < TILE; i++) {
                int16x8_t pairs =
                    vld1q_s16(table + (ptrdiff_t)features[n] * units + at + i * LANES);

                own[i] = vrsraq_n_s16(own[i], pairs, 8);
                both[i] = vaddq_s16(both[i], pairs);
            }
        }
        for (int i = 0; i < TILE; i++) {
            vst1q_s16(sums + at + i * LANES, own[i]);
            vst1q_s16(sums + units + at + i * LANES, vsubq_s16(both[i], vshlq_n_s16(own[i], 8)));
        }
    }
}

static inline int32x4_t add_weighed(int32x4_t sums, const int16_t *hidden, const int16_t *weights)
{
    int16x8_t clipped =
        vminq_s16(vmaxq_s16(vld1q_s16(hidden), vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE));
    int16x8_t weighed = vmulq_s16(clipped, vld1q_s16(weights));

    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighed), vget_low_s16(clipped)), weighed,
                          clipped);
}

static int32_t forward(Half mover, Half opponent, int units)
{
    int32x4_t for_mover = vdupq_n_s32(0);
    int32x4_t for_opponent = vdupq_n_s32(0);

    for (ptrdiff_t i = 0; i < units; i += LANES) {
        for_mover = add_weighed(for_mover, mover.hidden + i, mover.weights + i);
        for_opponent = add_weighed(for_opponent, opponent.hidden + i, opponent.weights + i);
    }
    return vaddvq_s32(vaddq_s32(for_mover, for_opponent));
}

const Kernels *kernels_neon(void)
{
    static const Kernels kernels = {"neon", update, sum_features, forward};

    return &kernels;
}

#else

const Kernels *kernels_neon(void)
{
    return NULL;
}

#endif
