/* What a game's tags say of its rules, its starting position and its result. */
#pragma once

#include "board/pgn/pgn.h"

/* Sets the start from the Variant and FEN tags, and completes a FEN tag that lacks fields. */
bool pgn_setup_start(PgnGame *pgn, Error *error);

/* What the Result tag says. One that the standard cannot express is kept as OriginalResult. */
Result pgn_setup_result(PgnGame *pgn);
