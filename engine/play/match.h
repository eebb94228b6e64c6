/* Two players play a game to its end, on the caller's thread. */
#pragma once

#include "engine/play/player.h"

typedef struct Match {
    Game *game;              /* Played on from where it stands. A person may swap it for another. */
    Player *players[COLORS]; /* May be one player twice. */
    bool claims_draws;       /* Threefold repetition and fifty moves end the game at once. */
    int max_plies;           /* Stop when the game is this long; 0 for no limit. */
    SearchSignals *signals;  /* `stop` hurries the mover, and then ends the loop. May be NULL. */

    /*
     * Called after each move with the clocks stopped, and may declare a result. Returning false,
     * with an error, ends the loop. May be NULL.
     */
    bool (*on_move)(void *context, const Decision *decision, Error *error);
    void *context;
} Match;

/* Makes both players forget the last game. The seed fixes all chance in the next. */
void match_new_game(const Match *match, uint64_t seed);

/*
 * Returns when the game is over, or unfinished: a player has left, a limit above was reached, or
 * Ctrl-C was caught. Fails if a player breaks down, and that player has then forfeited the game.
 */
bool match_play(const Match *match, Error *error);
