/* When a program agrees to a draw or claims one, wherever it plays. */
#pragma once

#include "board/game/game.h"
#include "eval/score.h"

enum { EARLIEST_AGREED_DRAW_MOVE = 20 };

/*
 * Whether a program that gave its last move this score wants a draw: it does unless it is ahead,
 * or has no score. It then claims any draw that the rules allow.
 */
static inline bool draw_policy_wants(Score score)
{
    return score <= SCORE_DRAW; /* NO_SCORE is above every score. */
}

/* `wants_draw` is the answer above, and false before the program's first move. */
static inline bool draw_policy_accepts(const Game *game, bool wants_draw)
{
    return wants_draw && game_position(game)->fullmove_number >= EARLIEST_AGREED_DRAW_MOVE;
}
