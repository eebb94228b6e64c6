/* What a person chooses before a game at the table, and how it goes into the session. */
#pragma once

#include "robot/game/session.h"

enum { DEFAULT_LEVEL = 3 };

typedef enum Side { SIDE_UNSAID, SIDE_WHITE, SIDE_BLACK, SIDE_RANDOM } Side;

/* What is left at 0 comes from the game being resumed, or else is the default. */
typedef struct GameSettings {
    Side side;
    int level;
    TimeControl clock;
    const char *engine; /* A UCI engine's command, in place of the level. */
    int64_t movetime_ms;
} GameSettings;

/* "white", "black" or "random", in any case. */
bool side_parse(Side *out, const char *text);

/*
 * Gives the session's game its clock, sides and tags, and returns the opponent for the caller to
 * destroy. A clock that is resumed keeps its time.
 */
Player *game_settings_apply(const GameSettings *settings, RobotSession *session, uint64_t seed,
                            Error *error);
