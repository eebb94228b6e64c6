/*
 * Evaluates the positions along one line of play, for one thread. It keeps the network's hidden
 * layers (the accumulators) for each ply, and updates them only when a score is asked for.
 */
#pragma once

#include "eval/network.h"
#include "eval/simd/kernels.h"

typedef struct EvaluatorPly {
    Changes changes; /* From the ply before. */
    int view[COLORS];
    bool computed[COLORS];
} EvaluatorPly;

/* The last layer that was rebuilt for a view. The next rebuild applies only the difference. */
typedef struct RememberedLayer {
    _Alignas(64) int16_t hidden[NETWORK_MAX_WIDTH];
    Bitboard pieces[PIECES];
} RememberedLayer;

/* Large and aligned: get it from memory_allocate_aligned(). */
typedef struct Evaluator {
    _Alignas(64) int16_t hidden[(MAX_PLY + 1) * COLORS * NETWORK_MAX_WIDTH];
    RememberedLayer remembered[COLORS][2];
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

/* `network` may be NULL, for the classical evaluation; it must outlive the line. */
void evaluator_start(Evaluator *evaluator, const Position *root, const Network *network);

/* Makes the move and follows it, at most MAX_PLY deep. A pass needs no call. */
static inline void evaluator_make(Evaluator *evaluator, Position *child, const Position *parent,
                                  Move move)
{
    EvaluatorPly *ply = &evaluator->plies[++evaluator->ply];

    position_make_noting(child, parent, move, &ply->changes);
    for (Color viewer = WHITE; viewer < COLORS; viewer++) {
        ply->view[viewer] = network_view(child, viewer);
        ply->computed[viewer] = false;
    }
}

static inline void evaluator_take_back(Evaluator *evaluator)
{
    evaluator->ply--;
}

/* `position` is the end of the line. The score is for its side to move. */
Score evaluator_score(Evaluator *evaluator, const Position *position);
