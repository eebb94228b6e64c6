/* Helpers for the tests of fairy chess and of the prover. */
#pragma once

#include "board/fairy/fen.h"
#include "board/fairy/movegen.h"
#include "tests/support/support.h"

/* For inner loops: unlike ck_assert(), it costs nothing while it holds. */
#define REQUIRE(condition, position)                                                     \
    do {                                                                                 \
        if (!(condition))                                                                \
            ck_abort_msg("%s fails in %s", #condition, fairy_fen_format(position).text); \
    } while (0)

/* Also has W (knight and king), D (knight and pawn), L (camel) and H (nightrider). */
const PieceSet *test_army(void);

FairyPosition fairy_from(const char *fen);
Move fairy_move_in(const FairyPosition *position, const char *text);

/* Calls `visit` on every position of seeded random games, with every piece and several sizes. */
void visit_fairy_positions(int games, void (*visit)(const FairyPosition *position));
