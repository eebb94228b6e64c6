/* Endings against a bare king whose result theory gives exactly. */
#pragma once

#include "board/position.h"
#include "eval/score.h"

/*
 * For the side to move: king and pawn against king, and rook pawns that cannot drive the king from
 * its corner, with no bishop or the wrong one. SCORE_DRAW is a certain draw, and any other score a
 * certain win or loss. NO_SCORE for every other position, and on a small board.
 */
Score known_ending_evaluate(const Position *position);

static inline bool position_has_bare_king(const Position *position)
{
    return !bitboard_has_several(position->by_color[WHITE]) ||
           !bitboard_has_several(position->by_color[BLACK]);
}

static inline bool known_ending_is_draw(const Position *position)
{
    return position_has_bare_king(position) && known_ending_evaluate(position) == SCORE_DRAW;
}
