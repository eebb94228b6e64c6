#include "eval/policy.h"

#include <string.h>

#include "board/base/cpu.h"

enum { LANES = 16 };

/* Unsigned, so that sums wrap as the kernels' do. */
typedef uint16_t Lanes __attribute__((vector_size(LANES * sizeof(int16_t)), may_alias));

static ALWAYS_INLINE const int16_t *row_of(const Policy *policy, int part, int row)
{
    return &policy->weights[part + row * POLICY_WIDTH];
}

static ALWAYS_INLINE void find_hidden(int16_t hidden[POLICY_WIDTH], const Policy *policy,
                                      const PolicyView *view)
{
    Lanes sums[POLICY_WIDTH / LANES];

    memcpy(sums, row_of(policy, POLICY_BIASES, 0), sizeof sums);
    for (int i = 0; i < view->input_count; i++) {
        const Lanes *row = (const Lanes *)row_of(policy, POLICY_INPUT_WEIGHTS, view->inputs[i]);

        UNROLL
        for (int j = 0; j < LENGTH(sums); j++)
            sums[j] += row[j];
    }
    memcpy(hidden, sums, sizeof sums);
    for (int unit = 0; unit < POLICY_WIDTH; unit++)
        hidden[unit] = (int16_t)int_clamp(hidden[unit], 0, POLICY_CEILING * POLICY_ONE);
}

static ALWAYS_INLINE int16_t rating_of(const Policy *policy, const int16_t hidden[POLICY_WIDTH],
                                       MoveFeatures move)
{
    const int16_t *origin = row_of(policy, POLICY_ORIGIN_WEIGHTS, move.origin);
    const int16_t *target = row_of(policy, POLICY_TARGET_WEIGHTS, move.target);
    int sum = 0;

    for (int unit = 0; unit < POLICY_WIDTH; unit++)
        sum += hidden[unit] * (int16_t)(origin[unit] + target[unit]);
    sum >>= POLICY_ONE_BITS;
    UNROLL
    for (int i = 0; i < PATTERNS_PER_MOVE; i++)
        sum += policy->weights[POLICY_PATTERN_WEIGHTS + (ptrdiff_t)move.patterns[i]];
    return (int16_t)int_clamp(sum, -POLICY_MAX_RATING, POLICY_MAX_RATING);
}

typedef struct Rater {
    _Alignas(64) int16_t hidden[POLICY_WIDTH];
    const Policy *policy;
    const PolicyView *view;
    const Move *move, *end;
    int16_t *rating;
} Rater;

/* Moves are generated in runs of one type of piece, so each type gets a loop of its own. */
static ALWAYS_INLINE void rate_run(Rater *rater, PieceType type)
{
    Bitboard movers = rater->view->position->by_type[type];

    while (rater->move < rater->end && bitboard_has(movers, move_from(*rater->move)))
        *rater->rating++ = rating_of(rater->policy, rater->hidden,
                                     policy_features_of(rater->view, type, *rater->move++));
}

static ALWAYS_INLINE void rate(const Policy *policy, const PolicyView *view, const MoveList *list,
                               int16_t *ratings)
{
    Rater rater = {
        .policy = policy, .view = view, .move = list->moves, .end = list->moves + list->count};

    rater.rating = ratings;
    find_hidden(rater.hidden, policy, view);
    while (rater.move < rater.end) {
        rate_run(&rater, PAWN);
        rate_run(&rater, KNIGHT);
        rate_run(&rater, BISHOP);
        rate_run(&rater, ROOK);
        rate_run(&rater, QUEEN);
        rate_run(&rater, KING);
    }
}

TARGET_AVX2 static void rate_with_avx2(const Policy *policy, const PolicyView *view,
                                       const MoveList *list, int16_t *restrict ratings)
{
    rate(policy, view, list, ratings);
}

static NEVER_INLINE void rate_plainly(const Policy *policy, const PolicyView *view,
                                      const MoveList *list, int16_t *restrict ratings)
{
    rate(policy, view, list, ratings);
}

void policy_rate(const Policy *policy, const Position *position, const MoveList *quiet_moves,
                 int16_t *ratings)
{
    PolicyView view;

    policy_look_at(&view, position);
    (cpu_has_avx2() ? rate_with_avx2 : rate_plainly)(policy, &view, quiet_moves, ratings);
}
