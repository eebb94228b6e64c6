/*
 * A game in progress: its positions, moves, clocks and result. It is passive: it never reads the
 * time, prints or waits. Every `now_ms` is the caller's own reading of one steady clock.
 */
#pragma once

#include "board/game/chess_clock.h"
#include "board/position.h"
#include "board/variant.h"

enum { MAX_GAME_PLIES = 250000 };

typedef enum Result { RESULT_NONE, RESULT_WHITE_WINS, RESULT_BLACK_WINS, RESULT_DRAW } Result;

typedef enum Ending {
    ENDING_NONE,
    ENDING_CHECKMATE,
    ENDING_STALEMATE,
    ENDING_DEAD_MATERIAL,
    ENDING_FIVEFOLD,
    ENDING_SEVENTY_FIVE_MOVES,
    ENDING_THREEFOLD,   /* Claimed. */
    ENDING_FIFTY_MOVES, /* Claimed. */
    ENDING_RESIGNATION,
    ENDING_AGREEMENT,
    ENDING_TIME,
    ENDING_FORFEIT, /* An illegal move, or a player that broke down. */
    ENDING_ADJUDICATION
} Ending;

typedef struct Game Game;

/* NULL if there is no memory. */
Game *game_create(const Position *start, Variant variant);
Game *game_copy(const Game *game);
void game_destroy(Game *game);

/* Forgets the moves, the result and the clock. */
void game_restart(Game *game, const Position *start, Variant variant);

Variant game_variant(const Game *game);
int game_plies(const Game *game);

/*
 * Positions lie in one array, from ply 0 to game_plies(); a pointer into it lasts until the next
 * move. The move at a ply is the one played from the position at that ply.
 */
const Position *game_position(const Game *game);
const Position *game_position_at(const Game *game, int ply);
Move game_move_at(const Game *game, int ply);

/* NO_MOVE at the start. */
Move game_last_move(const Game *game);

/*
 * Records a legal move, or NO_MOVE for a pass out of check. Records and GUIs carry on past a
 * draw, so that is allowed; callers that enforce the end ask game_result() first. Fails only for
 * lack of memory or beyond MAX_GAME_PLIES.
 */
bool game_play(Game *game, Move move, Error *error);

/* The same, and presses the clock. Call game_check_clock() first. */
bool game_play_at(Game *game, Move move, int64_t now_ms, Error *error);

/* Takes back one ply and any declared result, leaving the clock alone. False at the start. */
bool game_undo(Game *game);

/* Mate, stalemate, dead material, fivefold and seventy-five moves end a game by themselves. */
Result game_result(const Game *game);
Ending game_ending(const Game *game);

/* How often the present position has stood on the board, this time included. */
int game_repetitions(const Game *game);

/* ENDING_THREEFOLD, ENDING_FIFTY_MOVES or ENDING_NONE. */
Ending game_claimable_draw(const Game *game);

/* Ends the game if a draw can be claimed, and says whether it did. */
bool game_claim_draw(Game *game);

/* Ends the game for a reason that the board does not show, unless it is over already. */
void game_declare(Game *game, Result result, Ending ending);

/* Untimed until someone calls chess_clock_init() on it. */
ChessClock *game_clock(Game *game);
const ChessClock *game_clock_view(const Game *game);

/* Ends the game if a flag has fallen: lost, or drawn if the opponent could never mate. */
void game_check_clock(Game *game, int64_t now_ms);

static inline Result result_win_for(Color color)
{
    return color == WHITE ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

/* "*", "1-0", "0-1" or "1/2-1/2". */
const char *result_text(Result result);

/* Such as "checkmate" or "threefold repetition". */
const char *ending_text(Ending ending);
