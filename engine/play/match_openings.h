/* The openings of a match, which keep players that use no chance from repeating one game. */
#pragma once

#include "engine/play/game_setup.h"

enum { MAX_MATCH_OPENINGS = 1000000 };

/* Start from {0}. */
typedef struct MatchOpenings {
    int random_plies;
    Position *starts; /* From a file, shuffled; otherwise the setup's own start serves. */
    int count;
} MatchOpenings;

/* One FEN or EPD a line. */
bool match_openings_read(MatchOpenings *openings, const char *path, const GameSetup *setup,
                         Error *error);
void match_openings_release(MatchOpenings *openings);

/* Restarts the game with the opening of this number, which the setup's seed fixes. */
bool match_openings_play(const MatchOpenings *openings, const GameSetup *setup, int number,
                         Game *game, Error *error);
