/* Offers a composer the positions of real games. */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/compose/composer.h"

typedef struct Mine {
    Composer *composer;
    const Army *army;
    int length;
    bool every_position; /* Rather than only the one 2 * length - 1 plies before a mate. */
} Mine;

bool mining_offer_game(const Mine *mine, const PgnGame *pgn, Error *error);
