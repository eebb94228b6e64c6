/* The arguments of the UCI commands that carry chess: for the server, and for any go-between. */
#pragma once

#include "board/base/text.h"
#include "search/request.h"

/* What follows the word `position`. After a failure the game holds nothing of use. */
bool uci_parse_position(Game *game, const char *arguments, Variant variant, Error *error);

typedef struct GoParams {
    Limits limits;
    MoveList search_moves;
    bool ponder;
    bool infinite; /* Asked for, or implied by the lack of any limit. */
    bool is_perft;
    int perft_depth;
} GoParams;

/*
 * What follows the word `go`. A client waits for a move even after a faulty command, so `params`
 * is always filled: with all that was sound, or else with a search of one ply.
 */
bool uci_parse_go(GoParams *params, const Position *position, const char *arguments, Error *error);

/* What follows the word `setoption`. Both may hold spaces; a missing value is empty. */
bool uci_parse_setoption(Word *name, Word *value, const char *arguments, Error *error);
