#include "board/perft/breakdown.h"

#include <stdatomic.h>

#include "board/base/interrupt.h"
#include "board/base/thread_pool.h"
#include "board/movegen.h"

typedef struct BreakdownRun {
    const Position *root;
    int depth;
    MoveList moves;
    atomic_int next_move;
    Breakdown by_move[MAX_MOVES];
} BreakdownRun;

static void classify(uint64_t *counts, const Position *parent, Move move, const Position *child)
{
    bool castles = move_kind(move) == MOVE_CASTLE;
    Square landed = castles ? castle_rook_target(move) : move_to(move);

    counts[BREAKDOWN_NODES]++;
    counts[BREAKDOWN_CAPTURES] += move_is_capture(parent, move);
    counts[BREAKDOWN_EN_PASSANT] += move_kind(move) == MOVE_EN_PASSANT;
    counts[BREAKDOWN_CASTLES] += castles;
    counts[BREAKDOWN_PROMOTIONS] += move_is_promotion(move);
    if (!child->checkers)
        return;
    counts[BREAKDOWN_CHECKS]++;
    if (bitboard_has_several(child->checkers))
        counts[BREAKDOWN_DOUBLE_CHECKS]++;
    else
        counts[BREAKDOWN_DISCOVERED_CHECKS] += !bitboard_has(child->checkers, landed);
    counts[BREAKDOWN_CHECKMATES] += movegen_count(child) == 0;
}

static void count_after(uint64_t *counts, const Position *position, Move move, int depth)
{
    Position child;
    MoveList list;

    position_make(&child, position, move);
    if (depth == 1) {
        classify(counts, position, move, &child);
    } else if (!interrupt_requested()) {
        movegen_all(&child, &list);
        for (int i = 0; i < list.count; i++)
            count_after(counts, &child, list.moves[i], depth - 1);
    }
}

static void count_root_moves(void *context, int thread)
{
    BreakdownRun *run = context;

    (void)thread;
    for (int i; (i = run->next_move++) < run->moves.count;) {
        Breakdown own = {0};

        count_after(own.counts, run->root, run->moves.moves[i], run->depth);
        run->by_move[i] = own;
    }
}

bool perft_breakdown(Breakdown *out, const Position *position, int depth, int threads)
{
    BreakdownRun run = {.root = position, .depth = depth};

    movegen_all(position, &run.moves);
    thread_run_all(threads, count_root_moves, &run);
    *out = (Breakdown){0};
    for (int i = 0; i < run.moves.count; i++) {
        for (int column = 0; column < BREAKDOWN_COLUMNS; column++)
            out->counts[column] += run.by_move[i].counts[column];
    }
    return !interrupt_requested();
}
