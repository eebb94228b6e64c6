/* Which moves the prover tries first. This changes how long a proof takes, never what it finds. */
#pragma once

#include "board/fairy/movegen.h"

typedef struct RatedMoves {
    FairyMoves list;
    int ratings[MAX_FAIRY_MOVES]; /* Higher is more promising. */
} RatedMoves;

/* These two make the move, and like it to leave the opponent few replies. */
int ordering_weigh_attack(const FairyPosition *position, Move move);
int ordering_weigh_defence(const FairyPosition *position, Move move);

/* Far cheaper, for where trying a move costs little more than weighing it. */
int ordering_guess_defence(const FairyPosition *position, Move move);

static ALWAYS_INLINE void ordering_rate(RatedMoves *moves, const FairyPosition *position,
                                        int (*rate)(const FairyPosition *position, Move move))
{
    for (int i = 0; i < moves->list.count; i++)
        moves->ratings[i] = rate(position, moves->list.moves[i]);
}

/* Removes the best move from a list that is not empty. */
Move ordering_take_best(RatedMoves *moves);
