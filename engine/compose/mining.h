/* Offers a composer the positions of real games. */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/compose/composer.h"

typedef struct GameMiner {
    Composer *composer;
    const PieceSet *piece_set;
    int length;
    bool every_position; /* Rather than only the one 2 * length - 1 plies before a mate. */
} GameMiner;

bool mining_offer_game(const GameMiner *miner, const PgnGame *pgn, Error *error);
