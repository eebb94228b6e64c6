/* What `go` does: a book move, a search or a perft. Each writes its `info` lines as it goes. */
#pragma once

#include "board/base/random.h"
#include "uci/parse.h"
#include "uci/settings.h"

typedef struct GoContext {
    const UciSettings *settings;
    const Game *game;
    const GoParams *params;
    SearchSignals *signals;
    Random *random;      /* For book moves and limited strength. */
    int64_t asked_at_us; /* From when the client's clock has been running. */
} GoContext;

SearchReport go_search(GoContext *call);
void go_perft(const GoContext *call);
