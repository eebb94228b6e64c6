/* The last two plies of a perft, where nearly all of its time goes. */
#pragma once

#include "board/position.h"

typedef uint64_t (*TwoPlyCounter)(const Position *position);

/* The fastest that this processor can run. */
TwoPlyCounter two_ply_counter(void);
