/*
 * Evaluates the positions along one line of play, for one thread. It keeps the network's
 * accumulators for each ply, and updates them only when a score is asked for (lazy updates).
 */
#pragma once

#include "eval/network.h"

typedef struct EvaluatorPly {
    PieceChanges changes; /* From the ply before. */
    Square king[COLORS];
    bool computed[COLORS];
} EvaluatorPly;

/* The last refresh for one king bucket and orientation. The next applies only the difference. */
typedef struct AccumulatorCache {
    _Alignas(64) Bitboard pieces[PIECES]; /* No king means that it is not in use. */
    _Alignas(64) int16_t accumulator[NETWORK_MAX_WIDTH];
} AccumulatorCache;

/* Large and aligned: get it from memory_allocate_aligned(). */
typedef struct Evaluator {
    _Alignas(64) int16_t accumulators[(MAX_PLY + 1) * COLORS * NETWORK_MAX_WIDTH];
    AccumulatorCache caches[COLORS][2][NETWORK_MAX_KING_BUCKETS];
    EvaluatorPly plies[MAX_PLY + 1];
    int ply;
    const Network *network; /* NULL for the classical evaluation. */
    const Kernels *kernels;
} Evaluator;

/* The network that scores this position: none on a small board, which the classical one plays. */
static inline const Network *network_for(const Position *position, const Network *network)
{
    return geometry_is_standard(position->geometry) ? network : NULL;
}

/* The meaning of the scores that an evaluator started with these arguments gives. */
const WdlModel *evaluator_wdl_model(const Position *root, const Network *network);

/*
 * `network` may be NULL, for the classical evaluation; it must outlive the line. The caches are
 * kept while its address stays the same, so call evaluator_forget() if another took its place.
 */
void evaluator_start(Evaluator *evaluator, const Position *root, const Network *network);
void evaluator_forget(Evaluator *evaluator);

/* Makes the move and follows it, at most MAX_PLY deep. A null move needs no call. */
static inline void evaluator_make(Evaluator *evaluator, Position *child, const Position *parent,
                                  Move move)
{
    EvaluatorPly *ply = &evaluator->plies[++evaluator->ply];

    position_make_with_changes(child, parent, move, &ply->changes);
    for (Color color = WHITE; color < COLORS; color++) {
        ply->king[color] = king_square(child, color);
        ply->computed[color] = false;
    }
}

static inline void evaluator_unmake(Evaluator *evaluator)
{
    evaluator->ply--;
}

/* `position` is the end of the line. The score is for its side to move. */
Score evaluator_score(Evaluator *evaluator, const Position *position);
