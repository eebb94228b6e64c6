/* A modest player of fairy chess: just good enough to win games for the composer. */
#pragma once

#include "board/base/random.h"
#include "board/fairy/position.h"

/* Looks `depth` plies ahead, and then at captures. There must be a legal move. */
Move fairy_search_move(const FairyPosition *position, int depth, Random *random);
